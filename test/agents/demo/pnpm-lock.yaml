lockfileVersion: '9.0'

settings:
  autoInstallPeers: true
  excludeLinksFromLockfile: false

importers:

  .:
    optionalDependencies:
      '@opencode/cli-darwin-arm64':
        specifier: 2.2.5
        version: 2.2.5
      '@opencode/cli-darwin-x64-baseline':
        specifier: 2.2.5
        version: 2.2.5
      '@opencode/cli-linux-arm64':
        specifier: 2.2.5
        version: 2.2.5
      '@opencode/cli-linux-x64-baseline':
        specifier: 2.2.5
        version: 2.2.5

packages:

  '@opencode/cli-darwin-arm64@2.2.5':
    resolution: {integrity: sha512-UwGb2MIJqLSh4wfrkvqNiAohG1Wf5t96Nx7113QvmtCn5LGimmXYN0Tb1chD0mMRRdPvnUguevKRdwM0txZY1Q==}
    cpu: [arm64]
    os: [darwin]

  '@opencode/cli-darwin-x64-baseline@2.2.5':
    resolution: {integrity: sha512-Gwbf6l2i9hIz8marzoFoi5wy1h+VvfqVoGqV9tDwOaoxnK94DjYH9kzHr6JhkTCamr1+VOOcBZkpx/a1wwPeJw==}
    cpu: [x64]
    os: [darwin]

  '@opencode/cli-linux-arm64@2.2.5':
    resolution: {integrity: sha512-O4qOy/WRYQmhClMB/5qBaoYfzaDK1+PJRQOfU80ixyj5ruQbCxraH+VW2UyHb6RWOlUv41fec+isd62LvCuwuA==}
    cpu: [arm64]
    os: [linux]

  '@opencode/cli-linux-x64-baseline@2.2.5':
    resolution: {integrity: sha512-oPOT+EMmdz56HnSFPRVwZ0QTVL5defhOacnwzazu0XOuCWUtEKh8icIn323SdCLtqZtzjuU1mt6p2/13V93WWg==}
    cpu: [x64]
    os: [linux]

snapshots:

  '@opencode/cli-darwin-arm64@2.2.5':
    optional: true

  '@opencode/cli-darwin-x64-baseline@2.2.5':
    optional: true

  '@opencode/cli-linux-arm64@2.2.5':
    optional: true

  '@opencode/cli-linux-x64-baseline@2.2.5':
    optional: true
