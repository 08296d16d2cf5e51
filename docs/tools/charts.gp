# Draws the charts, from the .dat files that figures.awk left in the folder `data`, into the folder
# `pictures`. Each line has its own marks and dashes, so that none needs its colour.

set style line 1 linecolor '#0b5fc2' linewidth 2 pointtype 7 pointsize 0.7
set style line 2 linecolor '#b34700' linewidth 2 pointtype 4 pointsize 0.8 dashtype 2
set style line 3 linecolor '#1d7a3c' linewidth 2 pointtype 9 pointsize 0.9 dashtype 3
set style line 4 linecolor '#1b2430' linewidth 2 pointtype 2 pointsize 0.8 dashtype 4
set style line 5 linecolor '#7a3db8' linewidth 2 pointtype 12 pointsize 0.9
set style data linespoints
set grid linecolor '#c3cad4' dashtype 1
set border 3
set tics nomirror
set logscale x 2

set terminal svg size 680,380 font 'sans-serif,14'
set output pictures.'mapping_times.svg'
set key top left Left reverse
set xlabel 'skew: what a costly tile costs, against the others'
set ylabel 'time, in microseconds'
set xtics (1, 4, 16, 64)
set xrange [0.9:70]
set yrange [0:*]
plot data.'mappings.dat' using 1:2 linestyle 2 title 'even-share', \
     '' using 1:3 linestyle 1 title 'dynamic'

set output pictures.'ratios.svg'
set key outside top center vertical maxrows 2 Left reverse width -5
set xlabel 'items'
set xrange [2**15.5:2**30.5]
set ylabel "CUB's time over ours\n(idle GPU, cold L2)"
set xtics ('2¹⁶' 2**16, '2²⁰' 2**20, '2²⁴' 2**24, '2²⁸' 2**28)
plot data.'sum.dat' linestyle 1 title 'sum of u32', \
     data.'scan.dat' linestyle 2 title 'inclusive scan of u32', \
     data.'compact.dat' linestyle 3 title 'compaction of u32, keeping 50%', \
     data.'histogram.dat' linestyle 4 title '256 bins of uniform bytes', \
     1 with lines linecolor '#566170' notitle

set terminal svg size 620,560 font 'sans-serif,14'
set output pictures.'estimates.svg'
set key inside top left Left reverse maxrows 4 width 0
set logscale xy 10
set xlabel 'measured on an H100, in microseconds'
set ylabel 'estimated, in microseconds'
set xrange [5:1e5]
set yrange [5:1e5]
set xtics 10
plot x with lines linecolor '#566170' notitle, \
     2 * x with lines linecolor '#566170' dashtype 2 title 'twice, and half', \
     x / 2 with lines linecolor '#566170' dashtype 2 notitle, \
     data.'studied.dat' with points linestyle 4 title 'studied', \
     data.'first_course.dat' with points linestyle 1 title 'first course', \
     data.'kept_aside.dat' with points linestyle 2 title 'kept aside', \
     data.'tensor_cores.dat' with points linestyle 3 title 'tensor cores', \
     data.'libraries.dat' with points linestyle 5 title 'libraries'
set logscale x 2

set terminal svg size 720,680 font 'sans-serif,14'
set output pictures.'strategies.svg'
set multiplot layout 2,2 margins 0.12, 0.96, 0.09, 0.88 spacing 0.09, 0.12
set logscale y 10
set yrange [0.3:5000]
unset mytics
set xrange [3.5:9500]
set xtics (4, 16, 64, 256, 1024, 8192)
set key at screen 0.5, 0.99 center top horizontal maxrows 1 samplen 3
do for [panel = 1:4] {
    kind = word('uniform constant skewed smooth', panel)
    set title kind.' data' offset 0, -0.7
    set xlabel (panel > 2 ? 'bins' : '')
    set ylabel (panel % 2 ? 'billion samples a second' : '')
    plot data.kind.'.dat' using 1:5 linestyle 4 title 'tuned', \
         '' using 1:3 linestyle 1 title 'shared', \
         '' using 1:4 linestyle 3 title 'sorting', \
         '' using 1:2 linestyle 2 title 'global'
    unset key
}
unset multiplot
