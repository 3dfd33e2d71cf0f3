export { buildIfChanged as default } from '../../build/setup/build.js';
