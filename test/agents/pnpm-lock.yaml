lockfileVersion: '9.0'

settings:
  autoInstallPeers: true
  excludeLinksFromLockfile: false

importers:

  .:
    dependencies:
      '@anthropic-ai/claude-code':
        specifier: 2.1.358
        version: 2.1.358
      '@openai/codex':
        specifier: 0.177.3
        version: 0.177.3
      '@opencode/cli':
        specifier: 2.2.5
        version: 2.2.5

  opencode-v1:
    devDependencies:
      opencode-ai:
        specifier: 1.19.5
        version: 1.19.5

packages:

  '@anthropic-ai/claude-code-darwin-arm64@2.1.358':
    resolution: {integrity: sha512-ygAGn2BPSlrr3kACiuPG5P3keIb4MEJaUFVWIdquH2Y+3cTrIwWKCowp1HqBfQi3UUS+q0YCMK0v3LqucM0Q2A==}
    cpu: [arm64]
    os: [darwin]

  '@anthropic-ai/claude-code-darwin-x64@2.1.358':
    resolution: {integrity: sha512-4+KFh39Rxp5rUTftGUZS4abMb0rtfyhvRVd/6NWoktIBsE+lmfMMVMmGipq1NKS+oUIRRyvpqfkBM54PYA9quw==}
    cpu: [x64]
    os: [darwin]

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.358':
    resolution: {integrity: sha512-5Pep2fW9+VIUCm02ZZGPMealGtbLFRvCQQFboxEml0q3SxGb4UXFzBtRb5LKW27aqBVRjmW40K/06P6ADmOGdA==}
    cpu: [arm64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-arm64@2.1.358':
    resolution: {integrity: sha512-Ygp6cwBQruDgABJMGuNqU9vzBke06TY2XnS6TWr+7LgQfiKSBwqrrTFmKCICdVQRZIw1+Z8OToxAMqvUq+caEg==}
    cpu: [arm64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.358':
    resolution: {integrity: sha512-4tCEWyxuCRkLzTjMtkGpLcbHZPBKBbZ0Wv/EgXGQEln1CGYOmo1Vv6lJ50dzXUAMryX0qF7YQp/BMDDna7eqxA==}
    cpu: [x64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-x64@2.1.358':
    resolution: {integrity: sha512-hJzq7K+oWwLZAe6VlpCAvk2WE3ZQKybzSveBE3a+9VD5ICQHkoc+J5wu1aiabJuTafMImHES9i9CQYI6LfF1KA==}
    cpu: [x64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-win32-arm64@2.1.358':
    resolution: {integrity: sha512-+49l2YkBogKLJ8BRJD4VqlEIyvonG7vhBbvnN4OM09Pjd8XiIo3/aPL+nqFIJG4TW9Y18brgp6+AH8H4NNX0IQ==}
    cpu: [arm64]
    os: [win32]

  '@anthropic-ai/claude-code-win32-x64@2.1.358':
    resolution: {integrity: sha512-b9yS5gEnQTGbNsu3FIhbqlgQ9g7Yplc9VCZWuOHR2Y4Wc996iZ/u8+3BE8W2IkPGn0+iqnaX/7gQ+NZbL3OHGA==}
    cpu: [x64]
    os: [win32]

  '@anthropic-ai/claude-code@2.1.358':
    resolution: {integrity: sha512-vOhjx8df1dHH0dG1bIX7ww+xQaYmbZYbAgwHYNZzLPq78/iDfGthO9tBUbtu2sSuLacgtzAUTRrjlXWq/KfX6A==}
    engines: {node: '>=18.0.0'}
    hasBin: true

  '@openai/codex@0.177.3':
    resolution: {integrity: sha512-BsV11FZ+jcJCSurNPJjNBellFaer9zdc9V4U5JWDnxWuwxIyk7BiC3oVY8GSk4qF0Byewn3qf55TEDUqb98LPw==}
    engines: {node: '>=16'}
    hasBin: true

  '@openai/codex@0.177.3-darwin-arm64':
    resolution: {integrity: sha512-/4rFPacshtHKmpRinmg62hWbwsz0B6Wyg9obRGdqMxrRzMMIGIgaqudqZ7mJQY2GbOa7dG251WDX8Lwq1zGEow==}
    engines: {node: '>=16'}
    cpu: [arm64]
    os: [darwin]

  '@openai/codex@0.177.3-darwin-x64':
    resolution: {integrity: sha512-ofzyeHvPpOqMtcl0W1pz3SqaC4mPsHNUe+w5agMqPE+ru1exL+w3JWpvoyxUCo5X/koE7LwvvWW0zbJPtVSR+A==}
    engines: {node: '>=16'}
    cpu: [x64]
    os: [darwin]

  '@openai/codex@0.177.3-linux-arm64':
    resolution: {integrity: sha512-UKpOueFYuSQzb9g004tLHgrGbTTBSQ9NVU5AOLxI+urQkaXayKKrEUj5SJtnmdmm8ADSboSICNIT3EUplwoXPA==}
    engines: {node: '>=16'}
    cpu: [arm64]
    os: [linux]

  '@openai/codex@0.177.3-linux-x64':
    resolution: {integrity: sha512-l6avzBA53njl5CfebGNa2PN/sYb7QrNMgb598P9SRgpGmemNGVrt3IeW8Ov4ZCsZdMzkoZvl897mBzR+RjzRmg==}
    engines: {node: '>=16'}
    cpu: [x64]
    os: [linux]

  '@openai/codex@0.177.3-win32-arm64':
    resolution: {integrity: sha512-/0eb/Kjv35phOb7KxIETUL2rSA5loqpFgf232ZvYEcsa2z5uhT0A7UiuKmfmJyFrOMDqErzPgBCPT/u8yw4GJw==}
    engines: {node: '>=16'}
    cpu: [arm64]
    os: [win32]

  '@openai/codex@0.177.3-win32-x64':
    resolution: {integrity: sha512-g/Z110M+NO7JN0xbQlGmR5WnTWIDSmzReURfSeJ6T7SW96DLQfvYF4GWL8Bh6asHrnAIlUYHugz44W9AFswIfg==}
    engines: {node: '>=16'}
    cpu: [x64]
    os: [win32]

  '@opencode/cli-darwin-arm64@2.2.5':
    resolution: {integrity: sha512-UwGb2MIJqLSh4wfrkvqNiAohG1Wf5t96Nx7113QvmtCn5LGimmXYN0Tb1chD0mMRRdPvnUguevKRdwM0txZY1Q==}
    cpu: [arm64]
    os: [darwin]

  '@opencode/cli-darwin-x64-baseline@2.2.5':
    resolution: {integrity: sha512-Gwbf6l2i9hIz8marzoFoi5wy1h+VvfqVoGqV9tDwOaoxnK94DjYH9kzHr6JhkTCamr1+VOOcBZkpx/a1wwPeJw==}
    cpu: [x64]
    os: [darwin]

  '@opencode/cli-darwin-x64@2.2.5':
    resolution: {integrity: sha512-z+wqIBXk5DVwXVdyQJHOwwnnOlFOx0LfAlx3PzubJjE/3a948KPBkJruF5zm6yyglJGzNgR3ji7oD/B/HOMD+w==}
    cpu: [x64]
    os: [darwin]

  '@opencode/cli-linux-arm64-musl@2.2.5':
    resolution: {integrity: sha512-wv9tR5/zSgjTrj3qgmWNVxqp/g1uj6YL0tlaGTzhW0MIvKaJ7WIN5qPLjcde6IjrTcDS5KR9F1iJWTEEFShZIg==}
    cpu: [arm64]
    os: [linux]

  '@opencode/cli-linux-arm64@2.2.5':
    resolution: {integrity: sha512-O4qOy/WRYQmhClMB/5qBaoYfzaDK1+PJRQOfU80ixyj5ruQbCxraH+VW2UyHb6RWOlUv41fec+isd62LvCuwuA==}
    cpu: [arm64]
    os: [linux]

  '@opencode/cli-linux-x64-baseline@2.2.5':
    resolution: {integrity: sha512-oPOT+EMmdz56HnSFPRVwZ0QTVL5defhOacnwzazu0XOuCWUtEKh8icIn323SdCLtqZtzjuU1mt6p2/13V93WWg==}
    cpu: [x64]
    os: [linux]

  '@opencode/cli-linux-x64-musl@2.2.5':
    resolution: {integrity: sha512-Xi4mK6BEAB0E5kIJbtM6pKk+mgtMjbo3grX4eu+NDpfWGp4eMuAvsaXnhYYJvxyie2lSQBI2Ydi7Q3so4yP2ug==}
    cpu: [x64]
    os: [linux]

  '@opencode/cli-linux-x64@2.2.5':
    resolution: {integrity: sha512-BkHAfTqNsg/qphyHNrnH+DGkOxZsGjamNpM5DvwoEvz7ZAPNw8mEbMXGTCDOAH+/+40Eqeie6KNZBZZQwPCjaA==}
    cpu: [x64]
    os: [linux]

  '@opencode/cli-windows-arm64@2.2.5':
    resolution: {integrity: sha512-vBwh07DSL9vAFyS3qEM95XOBOXxsuDiLxfG1HDTQ9UKRPrEOBW1tLJ//aLrKMTYtHPsb90SZi5XErYUTrAlumw==}
    cpu: [arm64]
    os: [win32]

  '@opencode/cli-windows-x64-baseline@2.2.5':
    resolution: {integrity: sha512-MSSHmCs7301UnYROwPZUjx081pbfuavFgvr0A8zFyAyKu2bP+fMxNvzKcWXLNC8cnFF1flQtFZQlvUbS0+QwEA==}
    cpu: [x64]
    os: [win32]

  '@opencode/cli-windows-x64@2.2.5':
    resolution: {integrity: sha512-vIMrmUIvlOgWSXzLkScyHvV2ilcX3YAzbCaZ3RaSH5EgG7XbYu6WeiMMgmE+NIW7QejzAeSXt2yWAJVyaKxp4A==}
    cpu: [x64]
    os: [win32]

  '@opencode/cli@2.2.5':
    resolution: {integrity: sha512-sJAwrwuVa5b+pA3O1UOiSDcC9DgdPVmtkWv6aF6q3+rOiOTCqrE41tkz1kyyE2O8BYPs4eOvBuzkQ6oEm8w5Mw==}
    cpu: [arm64, x64]
    os: [darwin, linux, win32]
    hasBin: true

  opencode-ai@1.19.5:
    resolution: {integrity: sha512-tEqMvQahfhdDj8vceYpXtoIrvjPXm5XRfetWnPN5YISueU7adNx9JcUA3zZ+2GKuDVgDpGdQe1ZLtCZDjqodvA==}
    cpu: [arm64, x64]
    os: [darwin, linux, win32]
    hasBin: true

  opencode-linux-arm64@1.19.5:
    resolution: {integrity: sha512-u2HFRI6v1nNMVKiV34An8XrGBxJeZ+RCg2tYu3SqlGODKqKsr5RoEbaX1tnsfGb+rETh9AJVX9kS8dSZXPufsA==}
    cpu: [arm64]
    os: [linux]

  opencode-linux-x64-baseline@1.19.5:
    resolution: {integrity: sha512-9kA+st3XXtCXMPx5f3Ld1u19uoHTO2u2Btt8a2cqhJ4GIqVbD1mXLevj3LHFEmtuQoFGk+UstGnl38sCqXj5sQ==}
    cpu: [x64]
    os: [linux]

  opencode-linux-x64-musl@1.19.5:
    resolution: {integrity: sha512-y6nUbH3ViajN37KaVVy0/KnWv/i48Bx5QPv9Ul9ONJya1ossV7CHVb+ZNFc61M5GqlVtjCvZV7T0eBMqhJG7mg==}
    cpu: [x64]
    os: [linux]
    libc: [musl]

  opencode-linux-x64@1.19.5:
    resolution: {integrity: sha512-i1qh7VooLGML9xX6ud93y0JA8j/1aPeDYRKjsmYXrJX1TjIWHgBBMkEbEJPZthpWbsJg//XfBgR6Kb7+NPaJiQ==}
    cpu: [x64]
    os: [linux]

snapshots:

  '@anthropic-ai/claude-code-darwin-arm64@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-darwin-x64@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-linux-x64@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-win32-arm64@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-win32-x64@2.1.358':
    optional: true

  '@anthropic-ai/claude-code@2.1.358':
    optionalDependencies:
      '@anthropic-ai/claude-code-darwin-arm64': 2.1.358
      '@anthropic-ai/claude-code-darwin-x64': 2.1.358
      '@anthropic-ai/claude-code-linux-arm64': 2.1.358
      '@anthropic-ai/claude-code-linux-arm64-musl': 2.1.358
      '@anthropic-ai/claude-code-linux-x64': 2.1.358
      '@anthropic-ai/claude-code-linux-x64-musl': 2.1.358
      '@anthropic-ai/claude-code-win32-arm64': 2.1.358
      '@anthropic-ai/claude-code-win32-x64': 2.1.358

  '@openai/codex@0.177.3':
    optionalDependencies:
      '@openai/codex-darwin-arm64': '@openai/codex@0.177.3-darwin-arm64'
      '@openai/codex-darwin-x64': '@openai/codex@0.177.3-darwin-x64'
      '@openai/codex-linux-arm64': '@openai/codex@0.177.3-linux-arm64'
      '@openai/codex-linux-x64': '@openai/codex@0.177.3-linux-x64'
      '@openai/codex-win32-arm64': '@openai/codex@0.177.3-win32-arm64'
      '@openai/codex-win32-x64': '@openai/codex@0.177.3-win32-x64'

  '@openai/codex@0.177.3-darwin-arm64':
    optional: true

  '@openai/codex@0.177.3-darwin-x64':
    optional: true

  '@openai/codex@0.177.3-linux-arm64':
    optional: true

  '@openai/codex@0.177.3-linux-x64':
    optional: true

  '@openai/codex@0.177.3-win32-arm64':
    optional: true

  '@openai/codex@0.177.3-win32-x64':
    optional: true

  '@opencode/cli-darwin-arm64@2.2.5':
    optional: true

  '@opencode/cli-darwin-x64-baseline@2.2.5':
    optional: true

  '@opencode/cli-darwin-x64@2.2.5':
    optional: true

  '@opencode/cli-linux-arm64-musl@2.2.5':
    optional: true

  '@opencode/cli-linux-arm64@2.2.5':
    optional: true

  '@opencode/cli-linux-x64-baseline@2.2.5':
    optional: true

  '@opencode/cli-linux-x64-musl@2.2.5':
    optional: true

  '@opencode/cli-linux-x64@2.2.5':
    optional: true

  '@opencode/cli-windows-arm64@2.2.5':
    optional: true

  '@opencode/cli-windows-x64-baseline@2.2.5':
    optional: true

  '@opencode/cli-windows-x64@2.2.5':
    optional: true

  '@opencode/cli@2.2.5':
    optionalDependencies:
      '@opencode/cli-darwin-arm64': 2.2.5
      '@opencode/cli-darwin-x64': 2.2.5
      '@opencode/cli-darwin-x64-baseline': 2.2.5
      '@opencode/cli-linux-arm64': 2.2.5
      '@opencode/cli-linux-arm64-musl': 2.2.5
      '@opencode/cli-linux-x64': 2.2.5
      '@opencode/cli-linux-x64-baseline': 2.2.5
      '@opencode/cli-linux-x64-musl': 2.2.5
      '@opencode/cli-windows-arm64': 2.2.5
      '@opencode/cli-windows-x64': 2.2.5
      '@opencode/cli-windows-x64-baseline': 2.2.5

  opencode-ai@1.19.5:
    optionalDependencies:
      opencode-linux-arm64: 1.19.5
      opencode-linux-x64: 1.19.5
      opencode-linux-x64-baseline: 1.19.5
      opencode-linux-x64-musl: 1.19.5

  opencode-linux-arm64@1.19.5:
    optional: true

  opencode-linux-x64-baseline@1.19.5:
    optional: true

  opencode-linux-x64-musl@1.19.5:
    optional: true

  opencode-linux-x64@1.19.5:
    optional: true
