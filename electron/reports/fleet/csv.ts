import { spreadsheet } from '../formats/spreadsheet.ts';
import { macLabel, type Fleet } from './tally.ts';

/** One table, to be filtered by its last column. Holders come first, for a reader that wants only them. */
export function renderFleetCsv(fleet: Fleet): string {
  return spreadsheet(
    ['name', 'kind', 'macs', 'detail', 'section'],
    [
      ...fleet.holders.map(({ product, kind, macs }) => [product, kind, macs, null, 'holder']),
      ...fleet.rareHolders.map(({ product, kind, on }) => [product, kind, on.length, on.join(' | '), 'rare-holder']),
      ...fleet.exposedAgents.map(({ name, macs }) => [name, null, macs, null, 'exposed-agent']),
      ...fleet.blindMacs.map((mac) => [macLabel(mac), null, 1, mac.reason, 'blind']),
      ...fleet.staleMacs.map((mac) => [macLabel(mac), null, 1, mac.takenAt, 'stale']),
      ...fleet.skipped.map((file, index) => [file, null, null, fleet.skipReasons[index], 'skipped']),
      ['All Macs', null, fleet.macs, null, 'total'],
    ],
  );
}
