export const EXPORT_FORMATS = {
  json: { label: 'JSON snapshot', extension: 'json' },
  csv: { label: 'CSV for a spreadsheet', extension: 'csv' },
  html: { label: 'HTML report', extension: 'html' },
  ocsf: { label: 'OCSF events for a SIEM', extension: 'ndjson' },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

/** The most that the window sends to be parsed as a snapshot. */
export const MAX_SNAPSHOT_TEXT = 32 * 2 ** 20;
