"""The formats that GDAL reads. Its own programs write the inputs."""

import json
import os
import pickle
import select
import shutil
import socket
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import drove

pytestmark = pytest.mark.filterwarnings("ignore:.*read as degrees")
# 200 by 100 m less a hole, in UTM zone 31, where lengths are 0.04% short.
OUTER = [
    [500000, 5760000],
    [500200, 5760000],
    [500200, 5760100],
    [500000, 5760100],
    [500000, 5760000],
]
HOLE = [
    [500010, 5760010],
    [500030, 5760010],
    [500030, 5760030],
    [500010, 5760030],
    [500010, 5760010],
]
AREA = 200 * 100 - 20 * 20


def run(line):
    # The system's programs must not find another Python's data or libraries.
    return subprocess.check_output(line, shell=True, text=True, env={"PATH": os.defpath})


def area_of(ground):
    ends = ground.walls.ends - ground.walls.ends[0, 0]
    return np.sum(ends[:, 0, 0] * ends[:, 1, 1] - ends[:, 1, 0] * ends[:, 0, 1]) / 2


def extent_of(ground):
    return [ground.summary[name] for name in ("min_x", "min_y", "max_x", "max_y")]


@pytest.fixture(autouse=True)
def sources(in_an_empty_folder):
    Path("field.json").write_text(json.dumps({"type": "Polygon", "coordinates": [OUTER, HOLE]}))
    header = "ncols 3\nnrows 3\nxllcorner 500000\nyllcorner 5760000\ncellsize 10\nNODATA_value -1\n"
    Path("grid.asc").write_text(header + "12 13 -1\n11 12 13\n10 11 12\n")


def convert(name, crs="EPSG:32631", more=""):
    run(f"ogr2ogr -s_srs EPSG:32631 -t_srs '{crs}' {more} {name} field.json")
    return name


FEET = "+proj=utm +zone=31 +datum=WGS84 +units=us-ft"


@pytest.mark.parametrize(
    "name, crs",
    [
        ("f.shp", "EPSG:32631"),
        ("f.shp", FEET),
        ("f.gpkg", "EPSG:3857"),
        ("f.geojson", "EPSG:3857"),
        ("f.geojson", "EPSG:32631"),
        ("f.gpkg", "EPSG:4258"),
        ("f.kml", "EPSG:4326"),
        ("f.kmz", "EPSG:4326"),
    ],
)
def test_fields_come_to_metres_and_collars_land_in_them(name, crs):
    lon, lat, _ = run(
        "echo 500150 5760075 | gdaltransform -s_srs EPSG:32631 -t_srs EPSG:4326"
    ).split()
    Path("collars.csv").write_text(f"lon,lat\n{lon},{lat}\n")
    Path("survey.csv").write_text("x,y\n500150,5760075\n")
    flocks = [{"file": "collars.csv"}, {"file": "survey.csv", "crs": "EPSG:32631"}]
    sim = drove.Simulation.from_scene({"ground": {"file": convert(name, crs)}, "flocks": flocks})
    assert area_of(sim.ground) == pytest.approx(AREA, rel=1e-3)
    assert_allclose(sim.sheep.positions - extent_of(sim.ground)[:2], [[150, 75]] * 2, atol=0.1)
    assert_allclose(*sim.sheep.positions, rtol=0, atol=0.002)


def test_layers_of_one_name_and_a_kml_beside_a_shapefile():
    for year in "2023", "2024":
        os.makedirs(f"years/{year}")
        convert(f"years/{year}/f.shp")
    shutil.make_archive("years", "zip", "years")
    with pytest.raises(drove.BadInput, match="choose one with 'layer': 202./f, 202./f"):
        drove.Ground.from_file("years.zip")
    assert area_of(drove.Ground.from_file("years.zip", layer="2024/f")) == pytest.approx(AREA)
    convert("years/2023/g.kml", "EPSG:4326")
    shutil.make_archive("mixed", "zip", "years/2023")
    with pytest.raises(drove.BadInput, match="several layers"):
        drove.Ground.from_file("mixed.zip")


def test_archives_layers_and_pickles():
    os.mkdir("farm")
    convert("farm/North.shp")
    scene = drove.Scene({"ground": {"file": "farm/North.shp"}, "flocks": []})
    shutil.make_archive("one", "zip", base_dir="farm")
    convert("farm/South.shp")
    shutil.make_archive("two", "zip", base_dir="farm")
    os.remove("farm/North.prj")
    with pytest.warns(drove.DroveWarning, match="no coordinate system"):
        drove.Ground.from_file("farm/North.shp")
    os.truncate("farm/North.shp", 200)
    with pytest.raises(drove.BadInput, match="cannot read it as a shapefile"):
        drove.Ground.from_file("farm/North.shp")
    os.remove("farm/South.shx")
    with pytest.raises(drove.BadInput, match=".shx file is missing"):
        drove.Ground.from_file("farm/South.shp")
    shutil.rmtree("farm")
    grounds = [
        pickle.loads(pickle.dumps(scene)).ground,
        drove.Ground.from_file("one.zip"),
        drove.Ground.from_file("two.zip", layer="south"),
    ]
    assert [area_of(ground) for ground in grounds] == [AREA] * 3
    with pytest.raises(drove.BadInput, match="choose one with 'layer': .*South"):
        drove.Ground.from_file("two.zip")


def test_well_known_text():
    Path("f.wkt").write_text(
        "polygon z ((0 0 1, 9 0 1,\r\n9 9 1, 0 0 1))\n"
        "CURVEPOLYGON (CIRCULARSTRING (20 0, 30 0, 20 0))\n"
    )
    assert area_of(drove.Ground.from_file("f.wkt")) == pytest.approx(40.5 + 25 * np.pi, rel=0.01)
    assert area_of(drove.Ground.from_file("f.wkt", feature=0)) == 40.5
    Path("f.wkt").write_text("SRID=2263;POLYGON ((1e6 2e5, 1000100 2e5, 1000100 200100, 1e6 2e5))")
    assert area_of(drove.Ground.from_file("f.wkt")) == pytest.approx(5000 * 0.3048**2, rel=1e-4)
    Path("f.wkt").write_text("POINT (1 2)\nPOLYGON ((0 0, 9 0, 9")
    with pytest.raises(drove.BadInput, match="f.wkt:2: 'POLYGON"):
        drove.Ground.from_file("f.wkt")


@pytest.mark.parametrize(
    "flags",
    ["", "-ot Int16 -co COMPRESS=DEFLATE -co TILED=YES", "-co PROFILE=BASELINE -co TFW=YES"],
)
def test_a_geotiff_is_its_grid(flags):
    run(f"gdal_translate -q -a_srs EPSG:32631 {flags} grid.asc g.tif")
    assert_allclose(
        drove.Ground.from_file("g.tif").triangles, drove.Ground.from_file("grid.asc").triangles
    )


def test_a_geotiff_in_feet_or_degrees():
    run(f"gdal_translate -q -a_srs '{FEET}' -a_scale 2 grid.asc feet.tif")
    with pytest.warns(drove.DroveWarning, match="in that of x and y, which is 0.3048"):
        corners = drove.Ground.from_file("feet.tif").triangles.reshape(-1, 3)
    assert_allclose(np.ptp(corners, axis=0), np.array([20, 20, 6]) * 0.3048, atol=0.001)
    run("gdal_translate -q -a_srs EPSG:4326 -a_ullr 5 52.003 5.003 52 grid.asc globe.tif")
    ground = drove.Ground.from_file("globe.tif")
    assert_allclose(extent_of(ground), [0, 0, 2 * 68.68, 2 * 111.27], atol=0.02)
    assert_allclose(ground.heights([[0.1, 0.1], [0.1, 222.4]]), [10, 12], atol=0.01)


def test_a_geojson_in_feet():
    ring = [[1e6, 2e5], [1000100, 2e5], [1000100, 200100], [1e6, 2e5]]
    for properties in {"name": "urn:ogc:def:crs:EPSG::2263"}, {"code": 2263}, {"name": "mine"}:
        field = {"type": "Polygon", "coordinates": [ring], "crs": {"properties": properties}}
        Path("f.geojson").write_text(json.dumps(field))
        assert area_of(drove.Ground.from_file("f.geojson", units="metres")) == 5000
        if "mine" not in properties.values():
            area = area_of(drove.Ground.from_file("f.geojson"))
            assert area == pytest.approx(5000 * 0.3048**2, rel=1e-4)
    with pytest.raises(drove.BadInput, match="its crs, 'mine', names no EPSG code"):
        drove.Ground.from_file("f.geojson")


@pytest.mark.filterwarnings("ignore:.*heights have no unit")
@pytest.mark.parametrize(
    "crs, settings, width, height",
    [
        ("EPSG:3395", {}, 20 * 0.695, 13),
        ("EPSG:3395", {"scale": 0.5}, 10, 6.5),
        (FEET, {}, 20 * 0.3048, 13 * 0.3048),
        (FEET, {"scale": 0.3048}, 20 * 0.3048, 13 * 0.3048),
        (FEET, {"height_scale": 2}, 20 * 0.3048, 26 * 0.3048),
        ("EPSG:32631+8228", {}, 20, 13 * 0.3048),
        ("EPSG:32631+8228", {"height_scale": 2}, 20, 26 * 0.3048),
        ("EPSG:32631+8228", {"scale": 2}, 40, 26 * 0.3048),
    ],
)
def test_a_grid_and_a_geotiff_agree_on_units(crs, settings, width, height):
    run(f"gdal_translate -q -a_srs '{crs}' grid.asc g.tif")
    run(f"gdalsrsinfo --single-line -o wkt1 '{crs}' > grid.prj")
    for name in "grid.asc", "g.tif":
        corners = drove.Ground.from_file(name, **settings).triangles.reshape(-1, 3)
        assert_allclose([np.ptp(corners[:, 0]), corners[:, 2].max()], [width, height], rtol=2e-3)


@pytest.mark.parametrize(
    "line, name",
    [
        ("gdalwarp -q -ot Float32 -dstalpha -dstnodata None plain.tif g.tif", "g.tif"),
        ("gdal_translate -q -mask mask -a_nodata none plain.tif g.tif", "g.tif"),
        ("gdal_translate -q -co PROFILE=GeoTIFF plain.tif G.TIF", "G.TIF"),
    ],
)
def test_no_data_is_barred_however_it_is_marked(line, name):
    run(f"gdal_translate -q -a_srs EPSG:32631 grid.asc plain.tif && {line}")
    ground = drove.Ground.from_file(name, max_slope=90)
    assert ground.walkable([[500008, 5760008], [500024, 5760024]]).tolist() == [True, False]


def test_a_system_whose_axes_run_west_and_south():
    run("gdal_translate -q -a_srs EPSG:2053 -a_ullr 50000 2850300 50300 2850000 grid.asc g.tif")
    here = np.array([28.5005, -25.7580])
    places = [here, here + [0.0002, 0], here + [0, 0.0002]]
    Path("c.csv").write_text("lon,lat\n" + "".join(f"{x},{y}\n" for x, y in places))
    sim = drove.Simulation.from_scene({"ground": {"file": "g.tif"}, "flocks": [{"file": "c.csv"}]})
    positions = sim.sheep.positions
    assert_allclose(positions[1:] - positions[0], [[20.06, 0], [0, 22.16]], atol=0.02)


def kml_ring(west, south, side):
    corners = [(0, 0), (side, 0), (side, side), (0, side), (0, 0)]
    text = " ".join(f"{5 + (west + x) / 1e4},{52 + (south + y) / 1e4}" for x, y in corners)
    return nested("LinearRing coordinates", text)


def test_a_kml_keeps_every_hole_and_the_folders_in_a_folder():
    def placemark(west, holes=""):
        return nested("Placemark Polygon", nested("outerBoundaryIs", kml_ring(west, 0, 9)) + holes)

    def folder(name, text):
        return nested("Folder", nested("name", name) + text)

    holes = nested("innerBoundaryIs", "".join(kml_ring(n, n, 1) for n in (1, 3, 5)))
    farm = folder("farm", placemark(0, holes) + folder("north", placemark(20)))
    Path("f.kml").write_text(nested("kml Document", farm + folder("other", placemark(40))))
    with zipfile.ZipFile("f.kmz", "w") as archive:
        archive.write("f.kml", "doc.kml")
    for name in "f.kml", "f.kmz":
        for layer, rings in (None, 6), ("Farm", 5), ("north", 1), (["north", "other"], 2):
            assert drove.Ground.from_file(name, layer=layer).summary["walls"] == 4 * rings
    with pytest.raises(drove.BadInput, match="no layer 'south'.*farm"):
        drove.Ground.from_file("f.kml", layer=["north", "south"])


def refusal(name, limit="", **environment):
    Path("s.yaml").write_text(json.dumps({"ground": {"file": name}, "flocks": []}))
    result = subprocess.run(
        f"{limit} drove run s.yaml",
        shell=True,
        text=True,
        capture_output=True,
        env=os.environ | environment,
    )
    assert result.returncode == 2, result.stderr
    return result.stderr


def test_limits_come_before_memory():
    limit = "ulimit -v 600000; ulimit -t 20;"
    create = "gdal_create -q -co SPARSE_OK=YES -co TILED=YES -co BLOCKXSIZE={0} -co BLOCKYSIZE={0}"
    run(create.format(4096) + " -outsize 90000 90000 -ot Float32 vast.tif")
    assert "90000 by 90000 cells; the limit is" in refusal("vast.tif", limit)
    run(create.format(16384) + " -outsize 9 9 tile.tif")
    assert "its tiles are 16384 by 16384" in refusal("tile.tif", limit)
    with zipfile.ZipFile("bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in "a.kml", "b.kml":
            archive.writestr(name, " " * 54321)
    sizes = [size.to_bytes(4, "little") for size in (54321, 1_500_000_000)]
    Path("bomb.zip").write_bytes(Path("bomb.zip").read_bytes().replace(*sizes))
    assert "unpacked, it is over the limit" in refusal("bomb.zip", limit)


def test_without_gdal_the_message_says_what_to_install():
    assert "install gdal-bin" in refusal(convert("f.shp"), DROVE_GDAL="./none.so")


def nested(tags, text):
    for tag in reversed(tags.split()):
        text = f"<{tag}>{text}</{tag}>"
    return text


def test_nothing_reaches_the_network():
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/x"
        raster = nested("VRTRasterBand SimpleSource SourceFilename", f"/vsicurl/{url}")
        raster = f'<VRTDataset rasterXSize="3" rasterYSize="3">{raster}</VRTDataset>'
        for name in "fake.tif", "g.tif.msk", "g.tif.ovr":
            Path(name).write_text(raster)
        Path("fake.shp").write_text(nested("OGRVRTDataSource OGRVRTLayer SrcDataSource", url))
        Path("link.kml").write_text(nested("kml Document NetworkLink Link href", url))
        run("gdal_translate -q -a_nodata none grid.asc plain.tif")
        shutil.copy("plain.tif", "g.tif")
        overview = f'<Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">{url}</MDI></Metadata>'
        Path("plain.tif.aux.xml").write_text(nested("PAMDataset", overview))
        for name in (
            f"{url}.tif",
            f"/vsicurl/{url}.zip",
            "fake.tif",
            "fake.shp",
            "link.kml",
            "plain.tif",
        ):
            assert name in refusal(name, GDAL_HTTP_TIMEOUT="1")
        with pytest.raises(drove.BadInput, match="such as EPSG"):
            drove.Ground.from_file("g.tif", crs=url)
        assert "g.tif.msk: cannot read it as a GeoTIFF" in refusal("g.tif")
        os.remove("g.tif.msk")
        assert len(drove.Ground.from_file("g.tif").triangles) > 0
        assert select.select([server], [], [], 0)[0] == []


def test_doubtful_agent_files_are_refused_and_have_a_way_on():
    Path("t.csv").write_text(
        "t,tag,x,y,z\n0,a,5.0001,52.0001,1\n1,a,5.0011,52.0001,2\n1,b,5.0011,52.0011,2\n"
    )
    options = {}
    for cause, remedy in ("track", {"frame": 1}), ("longitude", {"units": "metres"}):
        with pytest.raises(drove.BadInput, match=cause):
            drove.read_agents("t.csv", **options)
        options |= remedy
    assert drove.read_agents("t.csv", **options).lines == [3, 4]
    numbered = drove.read_agents("t.csv", columns={"x": 1, "y": 5})
    assert numbered.positions.tolist() == [[0, 1], [1, 2], [1, 2]]
    file = drove.read_agents(
        "t.csv", columns={"id": "tag"}, frame=1, units="degrees", origin=(5.0001, 52.0001)
    )
    assert file.ids == ["a", "b"] and file.origin == (5.0001, 52.0001)
    assert_allclose(file.positions, [[68.68, 0], [68.68, 111.27]], atol=0.01)
    with pytest.warns(drove.DroveWarning, match="no way to any sheep"):
        drove.Simulation.from_scene(
            {
                "flocks": [{"count": 1, "area": [20, 0, 21, 1]}],
                "fences": [[[0, 0], [4, 0], [4, 4], [0, 0]]],
                "dogs": [{"position": [3, 1], "policy": "player"}],
            }
        )


@pytest.mark.skipif("DROVE_TEST_DATA" not in os.environ, reason="it needs the public data")
@pytest.mark.filterwarnings("ignore:.*line is left out")
def test_public_files():
    def load(name, **settings):
        return drove.Ground.from_file(Path(os.environ["DROVE_TEST_DATA"], name), **settings)

    plan, parcels = load("fields/BUW.wkt"), load("fields/se2023.zip")
    assert_allclose(
        [area_of(plan), *extent_of(plan)], [1377.6, 8.48, 8.27, 58.73, 40.51], atol=0.05
    )
    assert_allclose(extent_of(parcels), [372771, 6134141, 424997, 6192865], atol=1)
    assert_allclose(
        [area_of(parcels), area_of(load("fields/se2023.zip", feature=0))], [202906, 9284], atol=2
    )
    assert_allclose(
        [area_of(load("fields/ekylibre_map.kml", feature=n)) for n in (0, 1)],
        [6272674, 1923014],
        rtol=1e-5,
    )
    office = load("fields/ISO-Office.dxf", layer="walkablearea", obstacles=["jps-obstacles"])
    plans = [office, load("fields/Geometrie_verwinkelt_v1.wkt"), load("fields/arena.wkt")]
    assert_allclose(list(map(area_of, plans)), [204.91, 38746.7, 262.45], atol=0.05)
    corners = load("heights/elev_vinschgau.tif", max_slope=90).triangles.reshape(-1, 3)
    assert_allclose([corners[:, 2].min(), corners[:, 2].max()], [388, 3863], atol=1)
    assert set((corners[:, 0] - 598250) % 250) == set((5193000 - corners[:, 1]) % 250) == {125}
