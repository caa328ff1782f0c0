#!/usr/bin/env bash
# Files that are well formed, but do not mean what drove would take them to.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
export OMP_NUM_THREADS=1

rows() { printf '%s\n' "$@" >a.csv; }
read_back() { drove step a.csv --steps 0 "$@" | tail -n +2 | xargs; }
is_clean() {
    exits 0 "" drove forces a.csv "$@"
    prints_nothing cat err
}
# Through every command that reads an agent file.
is_refused() {
    refuses "$1" drove forces a.csv
    refuses "$1" drove step a.csv --steps 1
    echo 'flocks: [{file: a.csv}]' >s.yaml
    refuses "$1" drove run s.yaml --duration 0
    ! command -v drove-bench >/dev/null || refuses "$1" drove-bench --agents a.csv --benchmark_min_time=0.001
}

# At latitude 52, a thousandth of a degree is 68.68 m east and 111.27 m north.
test_degrees() {
    rows x,y 5.0001,52.0001 5.0011,52.0001 5.0001,52.0011
    is_refused "look like longitude and latitude"
    is_clean --units metres
    converted=$(read_back --units degrees)
    [[ $converted == *' 1,68.67'*' 2,0,111.26'* ]] || fail "$converted"
    rows 'Latitude;Longitude (deg)' '52,0001;5,0001' '52,0001;5,0011' '52,0011;5,0001'
    same "$(read_back)" "$converted"
    rows x,y 151.2093,-33.8688 151.2095,-33.8691 0,0
    refuses "longitude 151.209, latitude -33.8688 is over 2,000 km" drove forces a.csv --units degrees
    refuses "x must be the longitude" drove forces a.csv --units degrees --columns x=y,y=x
    for clean in '0.1234,0.2345 0.1236,0.2349' '5,52 5,52' '30.5,40.2 30.6,40.2' '30.1234,40.2 32.5,41.3456' '500.0001,52 500.0002,52'; do
        rows x,y "${clean% *}" "${clean#* }"
        is_clean
    done
}

test_a_scene_puts_collars_and_fields_in_one_frame() {
    echo '{"type": "Polygon", "coordinates": [[[5,52],[5.002,52],[5.002,52.002],[5,52.002]]]}' >f.geojson
    rows tag,lon,lat ewe,5.001,52.001
    echo '{ground: {file: f.geojson}, flocks: [{file: a.csv, columns: {id: tag}}]}' >s.yaml
    exits 0 "" drove run s.yaml --duration 0 --trace -
    grep -qE '^0,sheep,ewe,68\.67.*,111\.26' out
    exits 0 "" drove run s.yaml --duration 0 --trace - --set ground=null --set 'origin=[5.001, 52]'
    grep -qE '^0,sheep,ewe,0,111\.26' out
    printf 'height 1\nwidth 1\nmap\n.\n' >m.map
    refuses "the ground does not say where it is" drove run s.yaml --set ground.file=m.map
}

test_tracks() {
    for column in frame 'Time (s)' t GPS_timestamp FrameID; do
        rows "$column,who,x,y" 2,a,0,0 2,b,3,0 10,a,1,0 10,b,4,0
        is_refused "the column '$column' runs from 2 to 10"
        same "$(read_back --frame last --columns id=who)" "a,1,0,0,0 b,4,0,0,0"
    done
    same "$(read_back --frame 2.0)" "0,0,0,0,0 1,3,0,0,0"
    is_clean --frame first
    is_clean --columns frame=
    refuses "no row is of the frame '3'; the column 'FrameID' runs from 2 to 10" drove forces a.csv --frame 3
    refuses "choose one frame" drove forces a.csv --columns id=who
    echo 'flocks: [{file: a.csv, frame: 10}]' >s.yaml
    exits 0 "" drove run s.yaml --duration 0 --json
    holds out '.sheep == 2'
    rows when,x,y 7,0,0 7.0,3,0
    refuses "no column looks like a time" drove forces a.csv --frame 7
    is_clean --columns frame=when
    rows id,birth_date,x,y a,2020-03-01,0,0 b,2021-04-01,3,0
    is_clean
}

test_times_are_put_in_order_or_refused() {
    for pair in '9:59:00|10:00:00' '10:00:01.25|10:00:01.5' '2024-01-31T23:00Z|2024-02-01T01:00Z' \
        'img9.png|img10.png' '30/01/2024 9:59|30/01/2024 10:00' '2024/9/30|2024/10/1'; do
        rows time,x,y "${pair#*|},2,0" "${pair%|*},1,0"
        same "$(read_back --frame first) $(read_back --frame last)" "0,1,0,0,0 0,2,0,0,0"
    done
    for pair in '30/01/2024|02/02/2024' '2|NA' '11:00 AM|1:00 PM' '31.1.24 10:00|1.2.24 10:00'; do
        rows time,x,y "${pair%|*},1,0" "${pair#*|},2,0"
        refuses "it is not clear which of '${pair%|*}' and '${pair#*|}' is later" drove forces a.csv --frame last
        same "$(read_back --frame "${pair#*|}")" 0,2,0,0,0
    done
}

test_a_date_and_a_time_make_one_instant() {
    rows time,date,x,y 23:00,2024-01-01,1,0 01:00,2024-01-02,2,0 23:30,2024-01-01,3,0
    same "$(read_back --frame last)" 0,2,0,0,0
    same "$(read_back --frame '2024-01-01 23:30')" 0,3,0,0,0
    rows date,time,x,y 2024-01-01,10:00,1,0 2024-01-01,10:05,2,0
    is_refused "looks like a track"
    rows id,animal,gps_time,x,y 1,a,0,0,0 2,a,1,3,0
    is_refused "looks like a track"
    for column in candidate birth_date; do
        rows $column,x,y 1,0,0 2,3,0
        is_clean
    done
}

test_collars_that_keep_their_own_times() {
    rows id,t,x,y a,301,1,0 b,3,9,9 c,4,9,9 a,1,9,9 b,303,2,0 c,304,3,0
    exits 0 "only 1 of its 3 ids are in that frame" drove forces a.csv --frame last
    is_clean --frame latest
    same "$(read_back --frame latest)" "a,1,0,0,0 b,2,0,0,0 c,3,0,0,0"
    refuses "there are no ids" drove forces a.csv --frame latest --columns id=
}

test_no_option_hides_a_stated_unit() {
    rows 'east (ft),north (ft)' 100,200
    refuses "the header says 'east (ft)', but x must be in m" drove forces a.csv --columns x=east,y=north
    same "$(read_back --columns x=east,y=north --scale 0.25)" 0,25,50,0,0
    rows 'x (cm),y (mm),vx (m/s),vy (km/h)' 100,2000,1.5,36
    same "$(read_back --scale 0.01)" 0,1,2,1.5,10
    rows 'x,y,vx (km/h),vy (km/h)' 5.1,52.1,36,0
    refuses "vx must be in m/s" drove forces a.csv --units degrees
    rows 'lon,lat,vx (km/h),vy (km/h)' 5.1,52.1,36,0
    refuses "vx must be in m/s" drove forces a.csv
    rows lon,lat,vx,vy deg,deg,km/h,km/h 5.1,52.1,36,0
    refuses "it says 'km/h'" drove forces a.csv
    rows lon,lat 5.1,52.1 5.5,52.3
    same "$(read_back --columns x=lon,y=lat)" "$(read_back --units degrees)"
    refuses "no column named z" drove forces a.csv --dimensions 3
    refuses "no column named tag" drove forces a.csv --columns id=tag
}

test_heights() {
    rows x,y,z 0,1.7,0 3,1.7,4
    is_refused "z varies from 0 to 4"
    is_clean --columns z=
    is_clean --dimensions 3
    is_clean --columns y=z
    same "$(read_back --columns y=z)" "0,0,0,0,0 1,3,4,0,0"
    rows 'x,y,z (ft)' 0,0,2 3,0,2.0
    is_clean
    rows x,y,z 0,0,1.62 3,4,1.9
    is_clean
    rows x,y,z 0,0,0 3,40,30
    is_refused "z varies from 0 to 30, and would be dropped"
    rows lon,lat,z 5.1,52.1,0 5.1001,52.1,30
    exits 0 "" drove forces a.csv
}

test_a_line_of_totals_is_no_agent() {
    for last in Total,4,6.5 'Grand Total:,,' 'AVERAGE,2,3.3' 'sum,4.0,6.50'; do
        rows id,x,y a,1,2 b,3,4.5 "$last"
        same "$(read_back)" "a,1,2,0,0 b,3,4.5,0,0"
    done
    rows name,x,y a,1,2 b,3,4.5 Total,4,6.5 Mean,2,3.25
    same "$(read_back)" "0,1,2,0,0 1,3,4.5,0,0"
    rows id,x,y a,1,2 Sum,7,7 b,3,4.5
    is_refused "a.csv:3: this row is labelled as a total"
    rows id,x,y Total,4,6.5 a,1,2 b,3,4.5
    is_refused "a.csv:2: this row is labelled as a total"
    rows id,x,y a,1,2 b,3,4.5 Total,9,9
    is_refused "a.csv:4: this row is labelled as a total"
}

test_no_velocity_is_dropped() {
    for names in u,v speed,heading; do
        rows "id,x,y,$names" a,1,2,3,4
        is_refused "would be dropped"
    done
    for names in vel_x,vel_y VelocityX,VelocityY 'x_vel (m/s),y_vel (m/s)' speed.x,speed.y; do
        rows "x,y,$names" 0,0,1,0.5
        same "$(read_back)" 0,0,0,1,0.5
    done
    rows 'x,y,vel_x (km/h),vel_y (km/h)' 0,0,36,0
    is_refused "vx must be in m/s"
    rows x,y,vel_east,vel_north 0,0,1,0.5
    is_refused "the column 'vel_east' would be dropped"
    same "$(read_back --columns vx=vel_east,vy=vel_north)" 0,0,0,1,0.5
    same "$(read_back --columns vx=)" 0,0,0,0,0
    rows x,y,vx,wy 0,0,1,0.5
    is_refused "there is no vy, and the column 'wy' would be dropped"
    same "$(read_back --columns vy=)" 0,0,0,1,0
}

test_people_take_their_speed_and_goal_from_a_file() {
    rows id,x,y,target_x,target_y,speed,radius slow,0,0,100,0,0.5,0.25 quick,0,50,100,50,2,0.2
    echo 'people: [{file: a.csv}]' >s.yaml
    speeds() { drove run s.yaml --duration 5 --trace - "$@" 2>/dev/null | awk -F, '$1 == 5 { printf "%.2f ", $7 }'; }
    same "$(speeds)" "0.50 2.00 "
    same "$(speeds --set people.0.speed=1)" "1.00 1.00 "
    sed -i 's/0.5,0.25/,/' a.csv
    same "$(speeds)" "1.34 2.00 "
    sed -i 's/,2,0.2/,0,0.2/' a.csv
    refuses "a.csv:3: speed is 0" drove run s.yaml
    same "$(speeds --set people.0.columns.speed=speed)" "1.34 0.00 "
    sed -i '1s/$/,vx,vy/; 2,$s/$/,0,0/' a.csv
    same "$(speeds)" "1.34 1.34 "
    rows x,y,destination 0,0,north
    refuses "the column 'destination' would be dropped" drove run s.yaml --set 'people.0.goal=[9, 9]'
}

test_columns_by_number() {
    numbers=(--columns 'id=1,frame=2,x=3,y=4' --frame 1 --scale 0.01)
    for between in ' ' $'\t' ',' ', ' ';' '|'; do
        rows '# 25 frames a second' 'Run 3 of 5' '7 0 100 50 175' '7 1 104.5 50 175' '# lost' '8 1 204 100 175'
        sed -i "3,\$s/ /$between/g" a.csv
        same "$(read_back "${numbers[@]}")" "7,1.045,0.5,0,0 8,2.04,1,0,0"
    done
    rows '7 1 104,5 50' '8 1 204 100'
    same "$(read_back "${numbers[@]}")" "7,1.045,0.5,0,0 8,2.04,1,0,0"
    echo 'flocks: [{file: a.csv, columns: {x: 3, y: 4}}]' >s.yaml
    exits 0 "" drove run s.yaml --duration 0 --json
    holds out '.sheep == 2'
    refuses "numbers as in x=3,y=4" drove forces a.csv
    refuses "no row near the top has numbers in columns 3 and 9" drove forces a.csv --columns x=3,y=9
    refuses "column 3 is given for both x and y" drove forces a.csv --columns x=3,y=3
    refuses "y needs one too" drove forces a.csv --columns x=3
    rows '7 1 NaN 50' '8 1 204 100'
    refuses "a.csv:1: x is 'NaN'" drove forces a.csv --columns x=3,y=4
    rows '# id frame x/cm y/cm' '8 1 204 100'
    refuses "the header says 'x/cm'" drove forces a.csv --columns x=3,y=4
    rows 0,1,2 5,6,7
    refuses "or a header that numbers the columns from 0" drove forces a.csv --columns x=1,y=2
    same "$(read_back --columns x=0,y=1)" 0,5,6,0,0
}

test_an_id_that_another_delimiter_would_split_is_quoted() {
    rows id,x,y '"a;=1+1;",0,0' 'b|c,9,9'
    drove step a.csv --steps 0 --out b.csv
    same "$(cut -d, -f1 b.csv | tr '\n' ' ')" 'id "a;=1+1;" "b|c" '
    drove step b.csv --steps 0 | cmp - b.csv
}

test_out_is_whole_or_leaves_the_old_file() {
    { echo x,y && seq -f '%g,0' 2000; } >a.csv
    for command in forces 'step --steps 1'; do
        read -ra words <<<"$command"
        drove "${words[@]}" a.csv --out b.csv
        drove "${words[@]}" a.csv | cmp - b.csv
        echo old >b.csv
        exits 1 "b.csv: cannot write it" bash -c "trap '' XFSZ; ulimit -f 4; drove $command a.csv --out b.csv"
        same "$(cat b.csv*)" old
        refuses "a.csv is an input of this run" drove "${words[@]}" a.csv --out a.csv
    done
}

test_trackers_exports_and_units() {
    rows '# x and y are of the head' '# id frame x/cm y/cm' $'1\t0\t 150  200' '# lost 2' '3 0 -50 25'
    refuses "the header says 'x/cm', but x must be in m" drove forces a.csv
    same "$(read_back --scale 0.01)" "1,1.5,2,0,0 3,-0.5,0.25,0,0"
    rows 'id x (m) y (m) z' '1 2 3 4'
    refuses "this row has 4 cells, but the header has 6" drove forces a.csv
    rows x,y,vx,vy '[m],metres,m/s,m/s' 1,2,3,4
    same "$(read_back)" 0,1,2,3,4
    rows x,y,vx,vy mm,mm,mm/s,mm/s 1000,2000,500,0
    refuses "a.csv:2: this is a row of units, and it says 'mm'" drove forces a.csv
    same "$(read_back --scale 0.001)" 0,1,2,0.5,0
    refuses "the header has no column named east" drove forces a.csv --columns x=east
    refuses "'q' names no column" drove forces a.csv --columns q=x
}

test_encodings() {
    printf 'id,x,y\nRénée,1,2\n' >plain.csv
    for encoding in UTF-16LE UTF-16BE UTF-32 UTF-32BE; do
        iconv -f UTF-8 -t $encoding plain.csv >a.csv
        same "$(read_back)" Rénée,1,2,0,0
    done
    iconv -f UTF-8 -t LATIN1 plain.csv >a.csv
    same "$(read_back | iconv -f LATIN1 -t UTF-8)" Rénée,1,2,0,0
}

test_a_wasted_run_is_foretold() {
    printf '%s\n' 'field: [0, 0, 40, 20]' 'flocks: [{count: 3, area: [20, 5, 25, 9]}]' 'pen: [30, 0, 40, 20]' \
        'dogs: [{position: [2, 2], policy: shepherd}]' 'waypoints: [[25, 9]]' >s.yaml
    run=(drove run s.yaml --duration 0)
    exits 0 "" "${run[@]}"
    prints_nothing cat err
    exits 0 "waypoint 0, at (25, 90), is off the walkable ground" "${run[@]}" --set waypoints.0.1=90
    exits 0 "point 1, at (-5, 2), is off" "${run[@]}" --set 'dogs.1={position: [3, 3], policy: patrol, path: [[4, 4], [-5, 2]]}'
    run+=(--set 'gates=[{line: [[9, 0], [9, 20]]}]')
    exits 0 "dog 0, at (2, 2), has no way to any sheep" "${run[@]}"
    exits 0 "has no way to any sheep" "${run[@]}" --set pen=null
    exits 0 "waypoint 0, at (5, 9), is walled off" "${run[@]}" --set waypoints.0.0=5
    exits 0 "" "${run[@]}" --set 'gates.0.toggle=[60]'
    prints_nothing cat err
    sed -i 's/shepherd//; s/^pen.*/pen:/' s.yaml
    exits 0 "s.yaml:4: 'policy' has no value, so it is ignored and the dog stands still; the policies are still" "${run[@]}"
    contains err "s.yaml:3: 'pen' has no value"
}

test_pasted_characters_are_named() {
    printf '# a \xe2\x80\x94 dash\nflocks:\n\xc2\xa0\xc2\xa0- {count: 3}\n' >s.yaml
    refuses "line 3 has a non-breaking space (U+00A0)" drove run s.yaml
    printf 'flocks: []\ndogs: [{position: [0, 0], policy: \xe2\x80\x9cstill\xe2\x80\x9d}]\n' >s.yaml
    refuses "line 2 has a typographic quote (U+201C)" drove run s.yaml
}

run_tests
