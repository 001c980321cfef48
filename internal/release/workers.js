// Offers the program Web Workers that each run worker.wasm. They share no memory, so the host needs no special headers.
// This is also each worker's own script, so that a worker can have workers.
function offerWorkers(compiling) {
  const cores = navigator.hardwareConcurrency || 2, size = Math.min(Math.max(cores - 1, Math.min(cores, 2)), 8);
  const idleSeconds = 60, workers = new Set();

  function dismiss(worker) {
    workers.delete(worker);
    worker.terminate();
    for (const port of worker.ports) port.dispatchEvent(new MessageEvent("message", { data: null }));
  }
  function hire() {
    const worker = Object.assign(new Worker("workers.js"), { ports: new Set() });
    worker.onerror = worker.onmessage = () => dismiss(worker);
    compiling.then((module) => worker.postMessage(module)).catch(() => dismiss(worker));
    workers.add(worker);
    return worker;
  }
  // A worker never gives memory back, so one that is idle goes.
  function rest(worker) {
    clearTimeout(worker.timer);
    worker.timer = setTimeout(() => worker.ports.size || dismiss(worker), idleSeconds * 1000);
  }
  function open() {
    const { port1: port, port2 } = new MessageChannel(), close = port.close.bind(port);
    try {
      let worker = [...workers].sort((a, b) => a.ports.size - b.ports.size)[0];
      if (!worker || worker.ports.size && workers.size < size) worker = hire();
      worker.ports.add(port);
      compiling.then(() => worker.postMessage(port2, [port2]), () => {});
      port.close = () => { close(); worker.ports.delete(port); rest(worker); };
    } catch {
      port2.postMessage(null); // the program then does the work itself
    }
    return port;
  }
  globalThis.moorelandWorkers = { size, open };
}

if (globalThis.WorkerGlobalScope) {
  importScripts("wasm_exec.js");
  const stopped = () => postMessage("stopped");
  addEventListener("unhandledrejection", stopped);
  onmessage = ({ data: module }) => {
    const go = Object.assign(new Go(), { exit: stopped });
    offerWorkers(Promise.resolve(module));
    const running = WebAssembly.instantiate(module, go.importObject).then((instance) => { go.run(instance); });
    onmessage = ({ data: port }) => running.then(() => moorelandServe(port));
  };
}
