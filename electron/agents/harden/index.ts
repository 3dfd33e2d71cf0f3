export { applyHarden, previewHarden } from './preview.ts';
export { listHardened, undoHarden } from './undo.ts';
