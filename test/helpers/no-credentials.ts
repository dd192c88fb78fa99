/** Vitest's global setup. tuicast masks the secrets in its environment, so no test may see those of whoever runs it. */
export default function setup() {
  for (const name of Object.keys(process.env)) {
    const isCredential = /KEY|TOKEN|SECRET|PASS|CREDENTIAL|AUTH/i.test(name) && !/^npm_config_/i.test(name);
    if (isCredential) delete process.env[name];
  }
}
