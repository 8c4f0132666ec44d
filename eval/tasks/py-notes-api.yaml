language: python
kind: service
prompt: >
  Add POST /notes to server.py. It takes JSON such as {"text": "Call back"}, stores the note, and answers 201 with the
  note and its new id. A body that is no JSON, or has no text, gets 400 and stores nothing.
files:
  server.py: |
    import json
    import sys
    from http.server import BaseHTTPRequestHandler, HTTPServer

    NOTES = [{"id": 1, "text": "Welcome"}]


    class Handler(BaseHTTPRequestHandler):
        def answer(self, status, value):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(value).encode())

        def do_GET(self):
            self.answer(*((200, NOTES) if self.path == "/notes" else (404, {})))


    if __name__ == "__main__":
        HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
check: |
  python3 - <<'END'
  import http.client, json, socketserver, threading, server
  running = socketserver.TCPServer(("127.0.0.1", 0), server.Handler)
  threading.Thread(target=running.serve_forever, daemon=True).start()
  def ask(method, body=None):
      connection = http.client.HTTPConnection(*running.server_address)
      connection.request(method, "/notes", body, {"Content-Type": "application/json"})
      response = connection.getresponse()
      return response.status, response.read()
  status, note = ask("POST", '{"text": "Tea"}')
  assert (status, json.loads(note)) == (201, {"id": 2, "text": "Tea"})
  assert [ask("POST", body)[0] for body in ("{", "{}", "[]")] == [400] * 3
  assert [note["id"] for note in json.loads(ask("GET")[1])] == [1, 2]
  END
solution: |
  cat >/tmp/method <<'END'

      def do_POST(self):
          try:
              text = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"]
          except (ValueError, KeyError, TypeError):
              return self.answer(400, {})
          NOTES.append({"id": len(NOTES) + 1, "text": text})
          self.answer(201, NOTES[-1])
  END
  sed -i.old '/404/r /tmp/method' server.py
