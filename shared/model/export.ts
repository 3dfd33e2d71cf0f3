export const EXPORT_FORMATS = {
  json: { label: 'JSON snapshot', extension: 'json' },
  csv: { label: 'CSV for a spreadsheet', extension: 'csv' },
  html: { label: 'HTML report', extension: 'html' },
  ocsf: { label: 'OCSF events for a SIEM', extension: 'ndjson' },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;
