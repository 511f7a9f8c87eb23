"""oidc-provider-mock on a free loopback port, which it prints, with faults that a test can turn on."""

import base64
import hashlib
import time
from urllib.parse import parse_qs, urlparse

import flask
import oidc_provider_mock
from authlib import jose
from werkzeug.serving import make_server

app = flask.Flask(__name__)
app.secret_key = "for tests"
oidc_provider_mock.init_app(app, require_client_registration=True, require_nonce=True)
fault = {}
challenges = {}


@app.put("/fault")
def set_fault():
    fault.clear()
    fault.update(flask.request.get_json())
    if fault.get("new_key"):
        flask.g.oidc_provider_mock_storage.jwk = jose.RSAKey.generate_key(is_private=True)
    return "", 204


@app.before_request
def hang_or_check_verifier():
    request = flask.request
    if fault.get("hang") and request.path != "/fault":
        time.sleep(120)
    # The provider itself ignores PKCE.
    if request.path == "/oauth2/token":
        digest = hashlib.sha256(request.form["code_verifier"].encode()).digest()
        if base64.urlsafe_b64encode(digest).decode().rstrip("=") != challenges.get(request.form["code"]):
            return {"error": "invalid_request"}, 400


@app.after_request
def note_challenge_or_spoil_token(response):
    request = flask.request
    if request.path == "/oauth2/authorize" and request.args.get("code_challenge_method") == "S256":
        for code in parse_qs(urlparse(response.location or "").query).get("code", []):
            challenges[code] = request.args["code_challenge"]
    if request.path == "/oauth2/token" and response.status_code == 200 and "claims" in fault:
        body, key = response.get_json(), flask.g.oidc_provider_mock_storage.jwk
        claims = jose.jwt.decode(body["id_token"], key)
        claims.update(fault["claims"])
        if fault.get("unpublished_key"):
            key = jose.RSAKey.generate_key(is_private=True)
        body["id_token"] = jose.jwt.encode(claims.header, claims, key).decode()
        response.set_data(flask.json.dumps(body))
    return response


server = make_server("127.0.0.1", 0, app, threaded=True)
print(server.port, flush=True)
server.serve_forever()
