import { Option } from 'commander';

/** `--format`, whose first choice is the default. */
export function formatOption(...choices: [string, ...string[]]): Option {
  return new Option('--format <format>', 'how to print the result').choices(choices).default(choices[0]);
}
