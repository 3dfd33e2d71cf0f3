import type { ExportFormat } from '../../shared/model/export.ts';
import type { Snapshot } from '../../shared/model/snapshot.ts';

/** Each is loaded when it is asked for, which keeps start-up short. */
const RENDERERS: Record<ExportFormat, () => Promise<(snapshot: Snapshot) => string>> = {
  json: async () => (await import('./formats/json.ts')).renderJson,
  csv: async () => (await import('./formats/csv.ts')).renderCsv,
  html: async () => (await import('./html/mac-report.ts')).renderMacReport,
  ocsf: async () => (await import('./formats/ocsf.ts')).renderOcsf,
};

/** The whole text of an export, the same from menu, window and CLI. */
export async function renderExport(
  snapshot: Snapshot,
  format: ExportFormat,
  { redact = false }: { redact?: boolean } = {},
): Promise<string> {
  const render = await RENDERERS[format]();
  return render(redact ? (await import('./redact.ts')).redactSnapshot(snapshot) : snapshot);
}
