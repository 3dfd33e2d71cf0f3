export const EXIT = {
  done: 0,
  /** A violation, a difference, or access that should not be there. */
  found: 1,
  /** Wrong usage or an unusable input file. */
  badInput: 2,
  /** The list of Full Disk Access grants could not be read. */
  blind: 3,
} as const;
