name: Release

# Opens a pull request for the pending changesets. Run again once that is merged, it publishes the libraries and
# attaches the phone's tarball. A run that failed half way can be repeated.
# It needs the secret NPM_TOKEN, and the setting "Allow GitHub Actions to create and approve pull requests".
on: workflow_dispatch

concurrency: release

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  release:
    needs: ci
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          registry-url: https://registry.npmjs.org
      - id: pending
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          echo "count=$(find .changeset -name '*.md' ! -name README.md | wc -l)" >> "$GITHUB_OUTPUT"
      - if: steps.pending.outputs.count != '0'
        name: Open the pull request for the next version
        run: |
          npm run release:version
          title="Version $(node -p 'require("./package.json").version')"
          git switch --create next-version
          git add --all
          git commit --message "$title"
          git push --force origin next-version
          if [ -z "$(gh pr list --head next-version --json number --jq '.[].number')" ]; then
            gh pr create --head next-version --title "$title" --body "Merge this, then run the Release workflow again."
          fi
      - if: steps.pending.outputs.count == '0'
        name: Publish the libraries
        run: |
          npm run release:publish
          # Publishing tags only what this run published, and an earlier run may have stopped before it pushed.
          node scripts/run.mjs changeset git-tag
          git push origin --tags
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
      - if: steps.pending.outputs.count == '0'
        name: Attach the tarball that phones install
        run: |
          version=$(node -p 'require("./package.json").version')
          npm pack
          gh release view "v$version" >/dev/null 2>&1 ||
            gh release create "v$version" "lyra-agent-$version.tgz" --target "$GITHUB_SHA" --generate-notes
