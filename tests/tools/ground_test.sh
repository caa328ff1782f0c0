#!/usr/bin/env bash
# The files that `ground:` loads.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
export OMP_NUM_THREADS=1

# place GROUND X Y: runs no time with one sheep there.
place() {
    printf 'x,y\n%s,%s\n' "$2" "$3" >one.csv
    printf 'ground: {file: %s}\nflocks: [{file: one.csv}]\n' "$1" >scene.yaml
    drove run scene.yaml --duration 0 --trace -
}

# stands GROUND X Y HEIGHT [WITHIN]
stands() {
    exits 0 "" place "$1" "$2" "$3"
    awk -F, -v want="$4" -v within="${5-0.001}" \
        'NR == 2 { near = ($6 - want) ^ 2 < within ^ 2 } END { exit !near }' out ||
        fail "$1 at ($2, $3) is not $4 high: $(cat out)"
}

barred() { refuses "sheep '0'" place "$@"; }
bad() { refuses "$1" place "$2" 0 0; }

grid() {
    cat >g.asc <<'END'
NCOLS 4
NROWS 3
XLLCORNER 500000
YLLCORNER 5000000
CELLSIZE 10
NODATA_value -1
12 13 14 -1
11 12 13 14
10 11 12 50
END
}

test_a_prj_file_gives_a_grids_units() {
    grid
    printf '%s\n' 'Projection STATEPLANE' 'Zunits METERS' 'Units FEET' >g.prj
    stands 'g.asc, max_slope: 60' 152403.353 1524006.096 11 0.01
    sed -i s/METERS/NO/ g.prj
    stands g.asc 152403.353 1524006.096 3.353 0.01
    echo 'LOCAL_CS["site",UNIT["Meter",1.0]],VERTCS["h",UNIT["ft",0.3048]]' >g.prj
    stands g.asc 500010 5000010 3.3528
    rm g.prj
    gdal_translate -q g.asc t.tif
    echo 'Units FEET' >t.prj
    stands t.tif 152403.353 1524006.096 3.353 0.01
}

test_a_raster_that_may_be_in_degrees_says_so() {
    printf '%s\n' 'ncols 2' 'nrows 2' 'xllcorner 7' 'yllcorner 46' 'cellsize 0.0167' '0 0' '0 0' >d.asc
    gdal_translate -q d.asc flat.tif
    sed -i '$s/0 0/90 70/' d.asc
    gdal_translate -q d.asc hill.tif
    for file in d.asc hill.tif flat.tif; do bad "give 'units: degrees' or 'units: metres'" $file; done
    sed -i 's/0.0167/0.1/' d.asc
    bad "if its cells are in degrees" d.asc
}

test_esri_grid() {
    grid
    stands g.asc 500010 5000010 11
    stands g.asc 500010 5000020 12 # the first row is the northmost
    stands 'g.asc, height_scale: 2' 500010 5000020 24
    stands 'g.asc, scale: 0.5' 250005 2500010 6
    barred g.asc 500034 5000024 # no data
    barred g.asc 500034 5000006 # too steep
    stands 'g.asc, max_slope: 85' 500034 5000006 42.6 0.01
    barred 'g.asc, water: 10.5' 500006 5000006
    sed -i 's/XLLCORNER 500000/xllcenter 500005/' g.asc
    stands g.asc 500010 5000010 11
}

# Each plane rises 6 m in 10, which is 31 degrees: to the east, to the north and between them.
test_max_slope_holds_in_every_direction() {
    for rows in '0 6\n0 6' '6 6\n0 0' '4.8 8.4\n0 3.6'; do
        printf 'ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n%b\n' "$rows" >plane.asc
        exits 0 "" place 'plane.asc, max_slope: 31.5' 10 10
        bad "steeper than 30.5 degrees" 'plane.asc, max_slope: 30.5'
    done
}

test_bad_esri_grids() {
    grid
    head -n 8 g.asc >cut.asc
    bad "cut.asc:8: it is cut off: there are 8 heights" cut.asc
    sed 's/11 12 13/11 x 13/' g.asc >word.asc
    bad "word.asc:8: a height is 'x'" word.asc
    sed 's/11 12 13/11 13/' g.asc >short.asc
    bad "short.asc:9: this row or the one before" short.asc
    sed '$a 1' g.asc >long.asc
    bad "long.asc:10: there are more than the 12 heights" long.asc
    sed /CELL/d g.asc >bare.asc
    bad "the header lacks cellsize" bare.asc
    sed 's/SIZE 10/SIZE 0.0003/' g.asc >globe.asc
    bad "give 'units: degrees'" globe.asc
    bad "nothing is walkable" 'g.asc, water: 99'
    bad "must end in .asc, .dxf, .fbx, .geojson" g.dem
    exits 0 "'up' has no effect on a .asc file" place 'g.asc, up: z' 500010 5000010
}

test_words_for_no_data() {
    for word in -inf '-nan(ind)' null NA '*' -1.#IND; do
        printf '%s\n' 'ncols 3' 'nrows 2' 'xllcorner 0' 'yllcorner 0' 'cellsize 10' "NODATA_value $word" "$word 4 4" '4 4 4' >g.asc
        stands g.asc 20 10 4
        barred g.asc 6 14
    done
}

# At latitude 52, a hundredth of a degree is 686.8 m east and 1,112.7 m north.
test_a_grid_in_degrees() {
    printf '%s\n' 'ncols 2' 'nrows 2' 'xllcenter 5' 'yllcenter 52' 'cellsize 0.01' '0 0' '0 0' >g.asc
    exits 2 "its cells are 0.01 wide" place g.asc 686 5
    stands 'g.asc, units: degrees' 686 5 0
    barred 'g.asc, units: degrees' 688 5
    echo 'GEOGCS["GCS_WGS_1984"]' >g.prj
    stands g.asc 5 1112 0
    barred g.asc 5 1114
}

test_an_8_bit_ramp_is_one_slope_and_a_cliff_stays() {
    /usr/bin/python3 - <<'END'
import numpy
from PIL import Image
x, y = numpy.meshgrid(numpy.arange(60), numpy.arange(30))
Image.fromarray(((x + y) // 12 + 5 * (x > 50)).astype(numpy.uint8)).save("ramp.png")
END
    echo '{ground: {file: ramp.png, height: 255}, flocks: [{count: 200, area: [1, 1, 48, 29]}], pen: [1, 1, 4, 4]}' >s.yaml
    exits 0 "smoothed within half a step" drove run s.yaml --duration 0
    lacks err unreachable
    barred 'ramp.png, height: 255' 51 15
}

test_a_hole_must_be_in_its_polygon() {
    for hole in '[70,0],[80,0],[80,9]' '[40,40],[50,40],[50,50]' '[5,5],[45,45],[5,9]'; do
        echo "{\"type\": \"Polygon\", \"coordinates\": [[[0,0],[60,0],[0,60],[0,0]], [$hole]]}" >f.geojson
        bad "ring 1 of feature 0 is a hole that lies outside its polygon" f.geojson
    done
    sed -i 's/45,45/30,30/' f.geojson # it touches
    stands f.geojson 1 1 0
    sed -i 's/"Polygon/"Polygone/' f.geojson
    bad "'Polygone' is none of GeoJSON's; did you mean 'Polygon'?" f.geojson
}

# A grid map's first row is at the top, as in its text, and so is the least z of a level with y up.
test_pictures_are_not_mirrored() {
    printf 'height 2\nwidth 2\nmap\n.@\n@@\n' >m.map
    printf '%s\n' 'v 0 0 0' 'v 0 0 10' 'v 10 0 10' 'v 10 0 0' 'f 1 2 3 4' >l.obj
    printf '%s\n' 'ncols 3' 'nrows 3' 'xllcenter 0' 'yllcenter 0' 'cellsize 10' '0 0 nan' '0 0 nan' 'nan nan nan' >g.asc
    for ground in 'm.map, scale: 10' l.obj g.asc; do
        echo "{ground: {file: $ground}, flocks: []}" >s.yaml
        drove run s.yaml --duration 0 --region 0,0,20,20 --pixels 720 --picture p.png >/dev/null
        /usr/bin/python3 -c '
from PIL import Image
green = Image.open("p.png").getchannel("G").getpixel
assert green((180, 180)) > 25 + max(green((180, 540)), green((540, 180)))'
    done
}

test_png_of_8_and_16_bits() {
    /usr/bin/python3 - <<'END'
import numpy
from PIL import Image
ramp = numpy.arange(20)[:, None] + numpy.zeros((1, 30), int)
Image.fromarray((ramp * 2).astype(numpy.uint8)).save("eight.png")
Image.fromarray((ramp * 3).astype(numpy.uint16)).save("sixteen.png")
Image.new("RGB", (4, 4), "red").save("red.png")
END
    stands eight.png 5 0.5001 3.8 0.01 # the top row is the northmost
    stands 'eight.png, height: 51, scale: 2' 10 19 4
    stands 'eight.png, height_scale: 2' 5 9.5 4
    stands 'sixteen.png, height: 6553.5' 5 9.5 3
    barred eight.png 31 5
    bad "column 0 of row 0 is coloured" red.png
    head -c 60 eight.png >cut.png
    bad "it is cut off" cut.png
}

test_moving_ai_map() {
    printf 'type octile\nheight 2\nwidth 4\nmap\n.@GT\nS.OW\n' >m.map
    stands m.map 0.5 0.5 0
    stands 'm.map, scale: 3' 7.5 1.5 0
    stands m.map 1.5 1.5 0
    barred m.map 1.5 0.5
    barred m.map 2.5 1.5
    head -n 5 m.map >cut.map
    bad "cut.map:5: it is cut off" cut.map
    sed 's/S.OW/S.O/' m.map >short.map
    bad "short.map:6: row 1 has 3 cells" short.map
    sed 's/G/#/' m.map >odd.map
    bad "odd.map:5: column 2 holds '#'" odd.map
}

test_geojson_in_metres_and_in_degrees() {
    echo '{"type": "MultiPolygon", "coordinates": [[[[0,0],[60,0],[60,60],[0,60],[0,0]],
        [[10,10],[10,50],[50,50],[50,10],[10,10]]], [[[20,20],[40,20],[30,40],[20,20]]]]}' >f.geojson
    stands f.geojson 5 5 0
    barred f.geojson 15 15
    stands 'f.geojson, scale: 2' 119 119 0
    barred 'f.geojson, scale: 2' 121 119
    barred 'f.geojson, scale: 2' 119 121
    stands f.geojson 30 25 0 # an island in the hole
    # At latitude 52, a thousandth of a degree is 68.68 m east and 111.27 m north.
    echo '{"type": "Feature", "geometry": {"type": "Polygon",
        "coordinates": [[[5,52],[5.001,52],[5.001,52.001],[5,52.001],[5,52]]]}}' >d.geojson
    stands d.geojson 68.6 111.2 0
    contains err "metres east and north of longitude 5.0000000, latitude 52.0000000"
    barred d.geojson 68.75 50
    barred d.geojson 30 111.35
    echo '{"type": "Polygon", "coordinates": [[[179.999,0],[-179.999,0],[-179.999,0.001],[179.999,0.001]]]}' >date.geojson
    stands date.geojson 222 50 0
    head -c 100 f.geojson >cut.geojson
    bad "cut.geojson:3: it is not sound JSON" cut.geojson
    sed 's/\[60,0\],\[60,60\]/[60,60],[60,0]/' f.geojson >tie.geojson
    bad "ring 0 of feature 0 crosses" tie.geojson
    bad "there is no feature 1" 'd.geojson, feature: 1'
}

# A ramp beside a floor leads to a deck above it.
level() {
    printf 'v %s\n' '0 0 0' '0 0 20' '30 0 20' '30 0 0' '10 4 -4' '10 4 12' '20 4 12' '20 4 -4' '-2 0 -4' '-2 0 0' '10 4 0' \
        '-2 0 20' '0 0 0'
    printf 'f %s\n' '1/1/1 2/1/1 3/1/1 4/1/1' '5//1 6//1 7//1 8//1' '9 10 11 5' '10 -2 2 -1'
}

test_s12_without_a_height_the_lowest_floor_is_meant() {
    level >l.obj
    stands l.obj 15 6 0 0.1
    stands l.obj 15 -2 4 0.1
    stands l.obj 4 -2 2 0.1
    barred 'l.obj, max_slope: 10' 4 -2
    stands 'l.obj, scale: 2' 30 -4 8 0.1
    stands 'l.obj, height_scale: 0.5' 15 -2 2 0.1
    awk '$1 == "v" { print "v", $2, -$4, $3; next } 1' l.obj >z.obj
    stands 'z.obj, up: z' 15 2 4 0.1
}

test_a_hill_on_a_plane_a_concave_floor_and_a_stray_vertex() {
    printf '%s\n' 'v 0 0 0' 'v 0 0 60' 'v 60 0 60' 'v 60 0 0' 'f 1 2 3 4' 'v 15 0 15' 'v 15 0 45' 'v 45 0 45' \
        'v 45 0 15' 'v 30 5 30' 'f 5 6 9' 'f 6 7 9' 'f 7 8 9' 'f 8 5 9' 'v 3000 0 3000' >hill.obj
    stands hill.obj 30 24 3 0.15
    lacks err "can be climbed"
    stands 'hill.obj, max_slope: 80' 5 5 0 0.1
    contains err "steps of up to 0.5"
    printf '%s\n' 'v 20 0 5' 'v 20 0 0' 'v 0 0 0' 'v 0 0 20' 'v 5 0 20' 'v 5 0 5' 'f 1 2 3 4 5 6' >ell.obj
    stands ell.obj 2 18 0 0.1
    stands ell.obj 18 2 0 0.1
    barred ell.obj 8 8
}

test_bad_obj() {
    level >l.obj
    sed '3s/ 20$//' l.obj >short.obj
    bad "short.obj:3: a vertex's z is missing" short.obj
    sed '$s/2 -1/2 99/' l.obj >far.obj
    bad "far.obj:17: a face uses vertex 99" far.obj
    head -n 5 l.obj >cut.obj
    bad "it has no faces" cut.obj
}

test_s10_a_sealed_pen_is_reported_at_once() {
    printf '%s\n' 'flocks: [{count: 5, area: [20, 0, 30, 9]}]' 'pen: [0, 0, 9, 9]' 'fences: [[[0,0],[9,0],[9,9],[0,9],[0,0]]]' >s.yaml
    exits 0 "the pen is unreachable for 5 of 5 sheep" drove run s.yaml --duration 0
}

test_overlays_change_the_picture() {
    grid
    printf '%s\n' 'ground: {file: g.asc}' 'flocks: [{count: 3}]' 'dogs: [{position: [500010, 5000010]}]' >s.yaml
    drove run s.yaml --duration 0 --pixels 300 --picture plain.png >/dev/null
    for overlay in hexes arrows navmesh; do
        exits 0 "" drove run s.yaml --duration 0 --pixels 300 --picture $overlay.png --overlay $overlay
    done
    same "$(md5sum ./*.png | cut -c1-32 | sort -u | wc -l)" 4
    refuses "choose from hexes" drove run s.yaml --overlay squares
}

run_tests
