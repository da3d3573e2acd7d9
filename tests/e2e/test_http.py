"""MCP over HTTP, with the SDK's client and with bare requests."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from mcp import MCPError

from api.version import VERSION
from tests.e2e.harness import connect, initialize, message

LIMIT_BYTES = 4 << 20


def request(sample, body=None, path="/mcp", **headers):
    """The response, with its body as `text`."""
    connection = HTTPConnection(urlsplit(sample.server.url).netloc)
    usual = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    own = {name.replace("_", "-"): value for name, value in headers.items()}
    try:
        connection.request("GET" if body is None else "POST", path, body, usual | own)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response
    finally:
        connection.close()


def event_of(response):
    return json.loads(response.text.partition("data: ")[2])


@pytest.mark.parametrize(("mode", "protocol"), [("legacy", "2025-11-25"), ("auto", "2026-07-28")])
def test_each_kind_of_reply_reaches_old_and_new_clients(edt, mode, protocol):
    with connect(edt.server.url, mode=mode) as session:
        assert session.client.protocol_version == protocol
        markdown, data, error = (
            session.portal.call(session.client.call_tool, tool)
            for tool in ("list_projects", "get_server_status", "list_modules")
        )
    assert (markdown.content[0].resource.mime_type, markdown.structured_content) == ("text/markdown", None)
    assert "| Склад |" in markdown.content[0].resource.text
    assert data.structured_content == json.loads(data.content[0].text)
    assert (data.structured_content["success"], data.is_error) == (True, False)
    assert (error.structured_content["success"], error.is_error) == (False, True)


def test_guides_are_resources(edt):
    call, client = edt.session.portal.call, edt.session.client
    uris = [str(resource.uri) for resource in call(client.list_resources).resources]
    assert uris == [f"guide://{tool.name}" for tool in call(client.list_tools).tools]
    [guide] = call(client.read_resource, "guide://list_modules").contents
    assert guide.text == edt.session.text("get_tool_guide", toolName="list_modules").rstrip("\n")
    for uri in ("guide://nothing", "embedded://list_modules"):
        with pytest.raises(MCPError, match=f"Unknown resource: {uri}"):
            call(client.read_resource, uri)


def test_a_handshake_survives_an_unknown_request_and_its_notification_gets_202(edt):
    greeting = request(edt, initialize("2025-03-26"))
    session = {"Mcp_Session_Id": greeting.headers["Mcp-Session-Id"]}
    assert event_of(greeting)["result"]["protocolVersion"] == "2025-03-26"
    assert "error" in event_of(request(edt, message("server/unheard", id=2), **session))
    notified = request(edt, message("notifications/initialized"), **session)
    assert (notified.status, notified.text) == (202, "")
    assert event_of(request(edt, message("tools/list", id=3), **session))["result"]["tools"]


def test_health_is_ready(edt):
    edt.server.wait_ready()
    health = json.loads(request(edt, path="/health").text)
    assert health == {"status": "ok", "live": True, "ready": True, "version": VERSION}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "example.test"}, 421),
        ({"Host": "localhost.example.test:80"}, 421),
        ({"Host": "localhost:80@example.test"}, 421),
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": "http://localhost:80.example.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost", "Origin": "https://localhost:3000"}, 200),
        ({"Host": "[::1]:80", "Origin": "http://127.0.0.1"}, 200),
    ],
)
def test_only_this_machines_names_are_accepted_on_every_route(edt, headers, status):
    assert request(edt, initialize(), **headers).status == status
    assert request(edt, path="/health", **headers).status == status


def test_a_request_may_take_4_mib_and_no_more(edt):
    assert request(edt, initialize().ljust(LIMIT_BYTES)).status == 200
    assert request(edt, b"", Content_Length=str(LIMIT_BYTES + 1)).status == 413


def test_a_body_that_is_not_json_is_refused(edt):
    assert request(edt, b"{\xff").status == 400
