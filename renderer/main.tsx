import './theme.css';
import { createRoot } from 'react-dom/client';
import { connect } from './bridge/connect.ts';
import { App } from './frame/app.tsx';

connect();
const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
