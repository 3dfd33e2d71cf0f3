import { createRoot } from 'react-dom/client';
import './main.css';

const root = document.getElementById('root');
if (root) createRoot(root).render(<h1>Grantwatch</h1>);
