// The release entry imports this before anything else. No fuse turns off switches such as --remote-debugging-port,
// which would hand our Full Disk Access to whoever starts us, but Electron acts on them only after this has run.

/** The process serial number that Launch Services may add. */
const ADDED_BY_MACOS = /^-psn_\d+_\d+$/;

if (!process.argv.slice(1).every((argument) => ADDED_BY_MACOS.test(argument))) {
  process.stderr.write('Grantwatch.app takes no arguments. For scripts, use the grantwatch command.\n');
  process.exit(2);
}
