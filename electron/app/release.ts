import './refuse-arguments.ts';
import { appDataFolder } from '../mac/data-folder.ts';
import { currentAccount, thisMac } from '../mac/this-mac.ts';
import { runApp } from './run.ts';

const dataFolder = appDataFolder(currentAccount());

void runApp({
  isPackaged: true,
  profileFolder: `${dataFolder}/Electron`,
  open: () => Promise.resolve({ mac: thisMac(), dataFolder }),
});
