/** The service is not named, because the lines with the processes and the verdict do not hold it. */
export const PREDICATE =
  'subsystem == "com.apple.TCC" AND process == "tccd" AND (eventMessage BEGINSWITH "AUTHREQ_"' +
  ' OR eventMessage BEGINSWITH "Publishing <TCCDEvent" OR eventMessage BEGINSWITH "Failed to match"' +
  ' OR eventMessage CONTAINS "does not allow prompting")';

// ~/.logrc can change any option that is left out.
const COMMON = ['--style', 'ndjson', '--color', 'none', '--predicate', PREDICATE];

/** The timeout ends a `log` that outlives us. */
export function streamArguments(timeout = '1h'): string[] {
  return ['stream', '--level', 'default', '--timeout', timeout, ...COMMON];
}

export function showArguments(start: Date): string[] {
  const time = `${start.toISOString().slice(0, 19).replace('T', ' ')}+0000`;
  return ['show', '--no-info', '--no-debug', '--start', time, ...COMMON];
}
