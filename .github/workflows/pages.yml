# Publishes the page to GitHub Pages. See docs/page.md.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v4
      - id: pages
        uses: actions/configure-pages@v5
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends zstd binaryen brotli zopfli
      - run: web/build
        env:
          HULLDOWN_URL: ${{ steps.pages.outputs.base_url }}
          HULLDOWN_RELAY: ${{ vars.HULLDOWN_RELAY }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
