"""Reads t.pftrace by Perfetto's own definition, requires t.json to hold the same events, and counts them by name."""

import json
from collections import Counter, defaultdict
from pathlib import Path

from perfetto.protos.perfetto.trace.perfetto_trace_pb2 import Trace, TrackEvent

trace = Trace.FromString(Path("t.pftrace").read_bytes())
size = trace.ByteSize()
trace.DiscardUnknownFields()
assert trace.ByteSize() == size, "it has a field that Perfetto does not define"

tracks = {}
events = []
begun = defaultdict(list)
latest = defaultdict(int)


def process_of(uuid):
    track = tracks[uuid]
    return process_of(track.parent_uuid) if track.parent_uuid else track.process.pid or track.thread.pid


for packet in trace.packet:
    assert packet.trusted_packet_sequence_id > 0
    if packet.HasField("track_descriptor"):
        track = packet.track_descriptor
        assert tracks.setdefault(track.uuid, track) is track, "two tracks have one uuid"
        if not track.parent_uuid:
            events.append((track.process.process_name or track.thread.thread_name, process_of(track.uuid)))
        continue
    event, end = packet.track_event, packet.timestamp
    uuid, start = event.track_uuid, end
    assert end >= latest[uuid], "a track's events are out of order"
    latest[uuid] = end
    if event.type == TrackEvent.TYPE_SLICE_BEGIN:
        begun[uuid].append((event, start))
    elif event.type == TrackEvent.TYPE_COUNTER:
        assert tracks[uuid].HasField("counter")
        events.append(("bandwidth", end, round(event.double_counter_value, 2)))
    else:
        if event.type == TrackEvent.TYPE_SLICE_END:
            event, start = begun[uuid].pop()
        arguments = {each.name: getattr(each, each.WhichOneof("value")) for each in event.debug_annotations}
        events.append((event.name, *event.categories, process_of(uuid), start, end, *sorted(arguments.items())))
assert not any(begun.values()), "a slice never ends"

twins = []
pending = {}
for event in json.loads(Path("t.json").read_bytes())["traceEvents"]:
    end = start = round(1000 * event.get("ts", 0))
    if event["ph"] == "M":
        twins.append((event["args"]["name"], event["pid"]))
    elif event["ph"] == "C":
        twins.append((event["name"], end, event["args"]["GB/s"]))
    elif event["ph"] == "b":
        pending[event["id2"]["local"]] = (event, start)
    else:
        if event["ph"] == "e":
            event, start = pending.pop(event["id2"]["local"])
        end += round(1000 * event.get("dur", 0))
        twins.append((event["name"], event["cat"], event["pid"], start, end, *sorted(event["args"].items())))
assert Counter(twins) == Counter(events), list((Counter(twins) - Counter(events)).items())[:3]
print(json.dumps(Counter(event[0] for event in events)))
