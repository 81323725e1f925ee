"""The tour through herdr-python-sdk, which validates every request, reply and event. Prints the methods called."""

from herdr_sdk import HerdrClient
from tour import PATIENCE_MS, SUBSCRIPTIONS, hear_everything, tour

with HerdrClient() as client:

    def call(method, **params):
        print(method)
        return client.request(method, params).model_dump(mode="json", exclude_none=True)

    with client.request("events.subscribe", {"subscriptions": SUBSCRIPTIONS}, timeout=PATIENCE_MS / 1000) as events:
        tour(call)
        hear_everything(event.model_dump(mode="json") for event in events)
    call("server.stop")
