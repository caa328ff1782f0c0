"""Floor plans and maps: polygons that meet, DXF and OpenStreetMap."""

import json
from pathlib import Path

import numpy as np
import pytest

import drove

pytestmark = pytest.mark.filterwarnings("ignore:.*read as degrees")


def ring(x0, y0, x1, y1):
    return [[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]]


def area_of(ground):
    walls = ground.walls
    ends = walls.ends[walls.kinds != "fence"] - walls.ends[0, 0]
    return np.sum(ends[:, 0, 0] * ends[:, 1, 1] - ends[:, 1, 0] * ends[:, 0, 1]) / 2


def has_way(ground, start, end):
    return bool(np.isfinite(drove.Goal(drove.Simulation(ground), [end]).route([start])[1][0]))


def read_features(*features, **settings):
    """Each is a list of rings, of a polygon each."""
    geometries = [
        {"type": "MultiPolygon", "coordinates": [[np.array(r).tolist()] for r in rings]}
        for rings in features
    ]
    listed = [{"type": "Feature", "geometry": geometry} for geometry in geometries]
    Path("f.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": listed}))
    return drove.Ground.from_file("f.geojson", **settings)


@pytest.mark.parametrize(
    "start, as_one, as_two",
    [(9, True, True), (9.9, True, True), (10, True, False), (10.0004, True, False), (10.2, 0, 0)],
)
@pytest.mark.parametrize("angle", [0, 0.5])
def test_rooms_that_overlap_or_share_an_edge(start, as_one, as_two, angle):
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    hall, passage = ring(0, 0, 10, 10) @ turn, ring(start, 3, 30, 6) @ turn
    ends = [[2, 2], [28, 4]] @ turn
    ground = read_features([hall, passage])
    assert has_way(ground, *ends) == as_one
    assert area_of(ground) == pytest.approx(100 + 3 * (30 - max(start, 10)), abs=0.02)
    assert has_way(read_features([hall], [passage]), *ends) == as_two


@pytest.mark.parametrize("overlap, is_one", [(0, False), (0.3, False), (20, True)])
def test_surveyed_parcels_keep_their_fences(overlap, is_one):
    corner = np.array([500000, 5760000])
    parcels = [corner + ring(0, 0, 200, 100)], [corner + ring(200 - overlap, 0, 400, 100)]
    assert has_way(read_features(*parcels), corner + 50, corner + [350, 50]) == is_one


def test_a_paddock_in_a_field_keeps_its_fence():
    corner = np.array([500000, 5760000])
    ground = read_features([corner + ring(0, 0, 200, 100)], [corner + ring(20, 20, 60, 60)])
    assert not has_way(ground, corner + 40, corner + 90)


def test_the_lines_of_a_wkt_plan_are_one_ground():
    Path("p.wkt").write_text("POLYGON ((0 0, 9 0, 9 6, 0 6, 0 0))\nPOLYGON ((9 1, 20 1, 9 5, 9 1))")
    assert has_way(drove.Ground.from_file("p.wkt"), [1, 1], [12, 2])


def test_rooms_round_a_court_leave_it_out():
    sides = ring(0, 0, 9, 2), ring(7, 0, 9, 9), ring(0, 7, 9, 9), ring(0, 0, 2, 9)
    ground = read_features(sides)
    assert area_of(ground) == 81 - 25 and ground.summary["walls"] <= 16


def test_a_small_room_is_not_taken_for_degrees():
    for box in (0, 0, 3.5, 3), (0, 0, 1.5, 1), (10, 20, 13, 22), (0, 0, 30, 0.45):
        area = (box[2] - box[0]) * (box[3] - box[1])
        assert area_of(read_features([ring(*box)])) == pytest.approx(area)
    with pytest.raises(drove.BadInput, match="give 'units: metres' or 'units: degrees'"):
        read_features([ring(10, 50, 11, 51)])
    assert area_of(read_features([ring(10, 50, 11, 51)], units="metres")) == 1


def polyline(layer, points, flags=0):
    corners = [part for x, y in points for part in (10, x, 20, y)]
    return [0, "LWPOLYLINE", 8, layer, 90, len(points), 70, flags, *corners]


def lines(layer, points):
    sides = zip(points, points[1:])
    return [
        part
        for a, b in sides
        for part in (0, "LINE", 8, layer, 10, a[0], 20, a[1], 11, b[0], 21, b[1])
    ]


def read_dxf(*entities, unit=6, newline="\n", block=(), **settings):
    header = [0, "SECTION", 2, "HEADER", 9, "$ACADVER", 1, "AC1032", 9, "$INSUNITS", 70, unit]
    header += [0, "ENDSEC", 0, "SECTION", 2, "BLOCKS", 0, "BLOCK", 2, "part", *block]
    header += [0, "ENDBLK", 0, "ENDSEC"]
    parts = [*header, 0, "SECTION", 2, "ENTITIES", *sum(entities, []), 0, "ENDSEC", 0, "EOF", ""]
    Path("p.dxf").write_bytes(newline.join(map(str, parts)).encode())
    return drove.Ground.from_file("p.dxf", **settings)


HALL = polyline("floor", ring(0, 0, 20, 10)[:4], flags=1)
DESK = polyline("desks", ring(2, 2, 4, 4))


def test_a_drawings_outermost_outlines_are_the_ground():
    pillar = [0, "CIRCLE", 8, "0", 10, 10, 20, 5, 40, 1]
    annex = polyline("floor", ring(20, 2, 26, 6))
    lamp = polyline("desks", ring(2.5, 2.5, 3, 3))
    ground = read_dxf(DESK, lamp, HALL, pillar, annex, newline=" \r\n")
    assert area_of(ground) == pytest.approx(200 + 24 - 4 - np.pi, abs=0.02)
    assert has_way(ground, [1, 1], [25, 4])


def test_a_drawings_layers():
    zone = polyline("zones", ring(10, 1, 15, 9))
    assert area_of(read_dxf(HALL, DESK, zone, layer="FLOOR")) == 200
    assert area_of(read_dxf(HALL, DESK, zone, obstacles="desks")) == 196
    assert area_of(read_dxf(HALL, DESK, zone, layer="floor", obstacles=["desks", "zones"])) == 156
    with pytest.raises(drove.BadInput, match="a layer 'desk'; the choices are floor, desks"):
        read_dxf(HALL, DESK, obstacles=["desk"])


def test_a_drawings_loose_lines():
    ground = read_dxf(lines("a", ring(0, 0, 20, 10)), lines("a", ring(2, 2, 4, 4)))
    assert area_of(ground) == pytest.approx(196, abs=0.05)
    partition = lines("walls", [[10, 0], [10, 10]])
    with pytest.warns(drove.DroveWarning, match="10.0 m of open lines are on other layers"):
        read_dxf(HALL, partition)
    assert not has_way(read_dxf(HALL, partition, obstacles="walls"), [1, 1], [19, 1])
    rooms = lines("a", ring(0, 0, 10, 10)), lines("a", ring(10, 0, 20, 10))
    for ground in read_dxf(HALL, lines("floor", [[10, 0], [10, 10]])), read_dxf(*rooms):
        assert area_of(ground) == pytest.approx(200, abs=0.05)
        assert not has_way(ground, [1, 1], [19, 1]) and has_way(ground, [1, 1], [9, 9])
    with pytest.raises(drove.BadInput, match="no closed outline"):
        read_dxf(partition)


def test_what_a_drawing_holds_besides():
    placed = [0, "INSERT", 8, "0", 2, "part", 10, 5, 20, 1]
    stool = polyline("Möbel", ring(2, 2, 4, 4))
    assert area_of(read_dxf(HALL, placed, block=stool, layer="floor", obstacles="Möbel")) == 196
    pillar = lines("walls", ring(2, 2, 6, 6))
    outer = lines("walls", ring(0, 0, 20, 10))
    ground = read_dxf(HALL, pillar, outer, layer="floor", obstacles="walls")
    assert area_of(ground) == pytest.approx(184, abs=0.02)
    dimension = [0, "DIMENSION", 8, "floor", 2, "part"]
    assert read_dxf(HALL, dimension, block=lines("0", [[1, 1], [9, 9]])).summary["walls"] == 4
    assert area_of(read_dxf(HALL, [*DESK, 60, 1])) == 200  # invisible
    rooms = polyline("0", ring(0, 0, 10, 10)), polyline("0", ring(10, 0, 20, 10))
    assert area_of(read_dxf(HALL, *rooms, DESK)) == 196


def test_a_drawings_unit():
    plan = polyline("0", ring(0, 0, 9000, 6000))
    assert area_of(read_dxf(plan, unit=4)) == pytest.approx(54)
    assert area_of(read_dxf(plan, unit=1, scale=0.001)) == pytest.approx(54)
    with pytest.raises(drove.BadInput, match="it is 9000 m across"):
        read_dxf(plan, unit=0)
    assert area_of(read_dxf(HALL, unit=2)) == pytest.approx(200 * 0.3048**2)
    with pytest.raises(drove.BadInput, match="it is 0.02 m across"):
        read_dxf(HALL, unit=4)
    assert area_of(read_dxf(HALL, unit=4, units="metres")) == 200


METRE = np.array([1 / 111319.5, 1 / 110574.3])  # in degrees, at the equator


def read_osm(*ways, bounds=None, nodes_last=False):
    """Each way is a box in metres, its tags, and any attributes."""
    nodes, outlines = [], []
    for box, tags, *attributes in ways:
        first = len(nodes) + 1
        for lon, lat in ring(*box)[:4] * METRE:
            nodes.append(f'<node id="-{len(nodes) + 1}" lon="{lon:.8f}" lat="{lat:.8f}"/>')
        members = [f'<nd ref="-{first + n % 4}"/>' for n in range(5)]
        members += [f'<tag k="{key}" v="{value}"/>' for key, value in tags.items()]
        outlines.append(f'<way id="{first}" {"".join(attributes)}>{"".join(members)}</way>')
    parts = outlines + nodes if nodes_last else nodes + outlines
    if bounds:
        lon, lat = bounds * METRE
        parts.insert(0, f'<bounds minlon="0" minlat="0" maxlon="{lon:.8f}" maxlat="{lat:.8f}"/>')
    head = ['<?xml version="1.0"?>', '<osm version="0.6">']
    Path("m.osm").write_text("\n".join([*head, *parts, "</osm>"]))
    return drove.Ground.from_file("m.osm")


@pytest.mark.parametrize("nodes_last", [False, True])
def test_a_map_less_its_buildings_and_water(nodes_last):
    ways = [
        ((0, 0, 100, 60), {"leisure": "park"}),
        ((10, 10, 20, 20), {"building": "yes"}),
        ((20, 10, 30, 20), {"building": "house"}),
        ((40, 10, 50, 20), {"natural": "water"}),
        ((70, 40, 90, 45), {"waterway": "riverbank"}),
        ((10, 30, 20, 40), {"building": "roof"}),
        ((30, 30, 40, 40), {"building": "yes"}, 'action="delete"'),
    ]
    assert area_of(read_osm(*ways, nodes_last=nodes_last)) == pytest.approx(5600, abs=3)
    clipped = read_osm(*ways, bounds=[45, 60], nodes_last=nodes_last)
    assert area_of(clipped) == pytest.approx(2700 - 250, abs=3)


def test_water_with_no_whole_outline_is_refused_until_it_is_ignored():
    read_osm(((0, 0, 100, 60), {"leisure": "park"}), ((10, 10, 20, 20), {}))
    whole = Path("m.osm").read_text()

    def read_with_lake(ways, **settings):
        members = "".join(f'<member type="way" ref="{way}" role="outer"/>' for way in ways)
        tags = '<tag k="type" v="multipolygon"/><tag k="natural" v="water"/>'
        lake = f'<relation id="77">{members}{tags}</relation></osm>'
        Path("m.osm").write_text(whole.replace("</osm>", lake))
        return drove.Ground.from_file("m.osm", **settings)

    assert area_of(read_with_lake([5])) == pytest.approx(5900, abs=3)
    with pytest.raises(drove.BadInput, match="relation 77 is a building or water"):
        read_with_lake([5, 999])
    for ignore in 77, "incomplete":
        assert area_of(read_with_lake([5, 999], ignore=ignore)) == pytest.approx(6000, abs=3)
    Path("m.osm").write_text(whole.replace("leisure", "building").replace('id="-2"', 'id="9"'))
    with pytest.raises(drove.BadInput, match="way 1 is a building or water"):
        drove.Ground.from_file("m.osm")
    with pytest.raises(drove.BadInput, match=r"ignore: \[coastline\]"):
        read_osm(((0, 0, 100, 60), {"natural": "coastline"}), bounds=[50, 50])
    assert area_of(drove.Ground.from_file("m.osm", ignore="coastline")) == pytest.approx(2500, 1e-3)


def test_a_bridge_crosses_a_river():
    def line(number, points, **tags):
        nodes = [
            f'<node id="{number + n}" lon="{x:.8f}" lat="{y:.8f}"/>'
            for n, (x, y) in enumerate(points * METRE)
        ]
        parts = [f'<nd ref="{number + n}"/>' for n in range(len(points))]
        parts += [f'<tag k="{key}" v="{value}"/>' for key, value in tags.items()]
        return f'{"".join(nodes)}<way id="{number}">{"".join(parts)}</way>'

    read_osm(((0, 0, 100, 60), {"leisure": "park"}), bounds=[100, 60])
    park = Path("m.osm").read_text()
    river = line(100, [[50, -10], [50, 70]], waterway="river", width="12 m")
    bridge = line(200, [[40, 30], [60, 30]], highway="footway", bridge="yes")
    for more, area in (river, 6000 - 720), (river + bridge, 6000 - 660):
        Path("m.osm").write_text(park.replace("</osm>", more + "</osm>"))
        ground = drove.Ground.from_file("m.osm")
        assert area_of(ground) == pytest.approx(area, abs=4)
        assert has_way(ground, [5, 5], [95, 5]) == (bridge in more)
