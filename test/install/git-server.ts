import { spawn } from 'node:child_process'
import { buffer } from 'node:stream/consumers'
import { serveLoopback } from '../../scripts/harness/loopback.ts'

/** Serves the repositories under `folder` through `git http-backend`. */
export const serveGit = (folder, env) =>
  serveLoopback(async (request, response) => {
    const [path, query = ''] = request.url.split('?')
    const backend = spawn('git', ['http-backend'], {
      env: {
        ...env,
        GIT_PROJECT_ROOT: folder,
        GIT_HTTP_EXPORT_ALL: '1',
        PATH_INFO: path,
        QUERY_STRING: query,
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers['content-type'],
        HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      },
    })
    request.pipe(backend.stdin)
    const output = await buffer(backend.stdout)
    const headEnd = output.indexOf('\r\n\r\n')
    const lines = output.toString('latin1', 0, headEnd).split('\r\n')
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')))
    response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(headEnd + 4))
  })
