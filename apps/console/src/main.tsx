import '@twinlake/panels/styles/base.css';
import '@twinlake/panels/styles/panels.css';
import '@twinlake/panels/styles/graph.css';
import './styles/controls.css';
import './styles/shell.css';
import './styles/views.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { HashRouter } from 'react-router';
import { answers } from './server/answers.js';
import { Frame } from './shell/frame.js';
import { Gate } from './shell/gate.js';
import { resumePlace } from './shell/sign-in.js';
import { Views } from './views.js';

resumePlace();
createRoot(document.getElementById('console') as HTMLElement).render(
  <QueryClientProvider client={answers}>
    <HashRouter>
      <Gate>
        <Frame>
          <Views />
        </Frame>
      </Gate>
    </HashRouter>
  </QueryClientProvider>,
);
