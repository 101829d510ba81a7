package cli

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	countHeader = "participant,condition,soa,probe_first,trials\n"
	trialHeader = "soa,response\n"
	twoRows     = "1,a,-50,8,10\n1,a,50,3,10\n"
	twoCells    = "a 1 -50:8/10 50:3/10;"
	twoTrials   = "all stdin -50:1/1 50:0/1;"
)

// formatCurve returns count rows of 40 trials, at SOAs from −50 ms in steps of 50 ms.
func formatCurve(participant, condition string, counts ...int) string {
	var rows string
	for i, count := range counts {
		rows += fmt.Sprintf("%s,%s,%d,%d,40\n", participant, condition, 50*i-50, count)
	}
	return rows
}

func encodeUTF16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var textCases = []struct{ name, text, flags, expected string }{
	{"decimal commas", "participant;condition;soa;probe_first;trials\n1;a;-16,7;8;10\n1;a;16,7;3;10", "",
		"a 1 -16.7:8/10 16.7:3/10;"},
	{"byte-order mark and CRLF", "\ufeff" + strings.ReplaceAll(countHeader+twoRows, "\n", "\r\n"), "", twoCells},
	{"bare CR", strings.ReplaceAll(countHeader+twoRows, "\n", "\r"), "", twoCells},
	{"trailing commas and blank lines", strings.ReplaceAll(countHeader+twoRows, "\n", ",\n\n"), "", twoCells},
	{"title", "SOA study, January\n,,,,\n" + countHeader + twoRows, "", twoCells},
	{"UTF-16 with tabs", encodeUTF16(strings.ReplaceAll(countHeader+twoRows, ",", "\t")), "", twoCells},
	{"default names",
		"REPETITIONS,SOA_IN_MS,probe_first_count,condition_id,PARTICIPANT_NUMBER\n10,-50,8,a,1\n10,50,3,a,1", "",
		twoCells},
	{"number spellings", countHeader + "1.0,a,−50.0,8.0,1e1\n1,a,+50 ms,3,10\n", "", twoCells},
	{"thousands", countHeader + "1,a,\"-1,200\",800,\"1,000\"\n1,a,50,3,10\n", "", "a 1 -1200:800/1000 50:3/10;"},
	{"thousands or decimals", "soa;response\n-1.200;1\n600;0", "", "refused … line 2 … --decimal-mark"},
	{"decimal mark given", "soa;response\n-1.200;1\n600;0", "--decimal-mark comma",
		"all stdin -1200:1/1 600:0/1;"},
	{"unquoted decimal comma", trialHeader + "-16,7,1\n16,7,0", "", "refused … line 2 has 3 cells"},
	{"joined files, units and totals",
		countHeader + ",,ms,,\n1,a,-50,8,10\n" + countHeader + "1,a,50,3,10\nTotal,a,0,11,20\n", "",
		twoCells + " … 1 row: totals"},
	{"no SOA", "participant,soa,response,block\n1,-50,1,\n1,,,0\n1,50,0,", "",
		"all 1 -50:1/1 50:0/1; … 1 row: no SOA"},
	{"misses", trialHeader + "50,1\n50,0\n50,null\n50,None\n50,\n-50,1", "",
		"all stdin -50:1/1 50:1/2; … 3 rows: no response"},
	{"third response", trialHeader + "-50,1\n-50,1\n50,0\n50,0\n50,9", "",
		`refused … line 6 … "1" × 2 … "9" × 1 … --where`},
	{"simultaneity counts", "soa,simultaneous,trials\n-50,2,10\n0,9,10\n50,3,10", "",
		"all stdin -50:0/10=2 0:0/10=9 50:0/10=3;"},
	{"ternary counts", "soa,probe_first,simultaneous,trials\n-50,7,2,10\n50,1,3,10", "",
		"all stdin -50:7/10=2 50:1/10=3;"},
	{"ternary excess", "soa,probe_first,simultaneous,trials\n-50,9,2,10\n50,1,3,10", "",
		"refused … line 2 … 11 of 10"},
	{"quotes within", "soa,response,note\n-50,1,say \"left\" now\n50,0,ok", "", twoTrials},
	{"opening quote", "soa,response,note\n-50,1,\"left\" I think\n50,0,ok", "", "refused … line 2"},
	{"note of two lines", "soa,response,note\n-50,1,\"tired,\nbut fine\"\n50,0,ok", "", twoTrials},
	{"Windows-1252",
		countHeader + strings.ReplaceAll(twoRows, "1,a", "M\xfcller,a") +
			strings.ReplaceAll(twoRows, "1,a", "M\xf6ller,a"), "",
		"a Möller … a Müller"},
	{"late UTF-8", countHeader + strings.Repeat(twoRows, 4000) + "Müller,a,50,3,10", "", "a 1 … a Müller"},
	{"impossible count", countHeader + "1,a,-50,12,10", "", "refused: standard input: line 2 … 12 of 10"},
	{"negative count", countHeader + "1,a,-50,-1,10", "", "refused … line 2 … whole number"},
	{"text for an SOA", countHeader + twoRows + "1,a,soon,1,2", "", `refused … line 4: the SOA "soon"`},
	{"slip of case", countHeader + "1,Salient,-50,8,10\n1,salient ,50,3,10", "",
		`Salient 1 -50:8/10 50:3/10; … "salient" as "Salient"`},
	{"case that matters", countHeader + formatCurve("1", "Tt", 35, 20, 5) + formatCurve("1", "tT", 30, 20, 9), "",
		"refused … --letter-case"},
	{"case said to matter",
		countHeader + formatCurve("1", "Tt", 35, 20, 5) + formatCurve("1", "tT", 30, 20, 9), "--letter-case different",
		"Tt 1 … tT 1"},
	{"blocks", countHeader + twoRows + twoRows, "", "a 1 -50:16/20 50:6/20;"},
	{"reversed", countHeader + formatCurve("1", "a", 5, 20, 35), "", "refused … --flip-soa … --probe-first 0"},
	{"reversed sign", countHeader + formatCurve("1", "a", 5, 21, 35), "--flip-soa",
		"a 1 -50:35/40 0:21/40 50:5/40;"},
	{"reversed counts", countHeader + formatCurve("1", "a", 5, 21, 35), "--probe-first 0",
		"a 1 -50:35/40 0:19/40 50:5/40;"},
	{"rising and unsigned", countHeader + "1,a,20,22,40\n1,a,100,39,40", "",
		"refused … --flip-soa … --correct 1 --probe-leads"},
	{"one person reversed",
		countHeader + formatCurve("ann", "a", 35, 20, 5) + formatCurve("bob", "a", 5, 20, 35), "",
		"refused … only: bob. … --probe-first-column … --where"},
	{"accuracy", countHeader + formatCurve("1", "a", 36, 20, 37), "",
		"refused … accuracy … --correct 1 … --simultaneous 0"},
	{"accuracy said", trialHeader + "-50,ok\n50,ok\n0,bad", "--correct OK", twoTrials + " … SOA 0"},
	{"trial code", countHeader + "1,c1,-50,8,10\n1,c2,50,3,10", "", "refused … trial code … --condition"},
	{"two candidates", "subject,participant,soa,response\n1,2,50,1", "",
		`refused … "subject", "participant" … --participant`},
	{"single SOA", countHeader + "1,a,50,3,10\n2,a,50,3,10", "", "refused … single SOA"},
	{"nothing left", countHeader + twoRows, "--where cond=b", "refused … no trials are left … (a)"},
	{"chance and perfect",
		countHeader + formatCurve("ann", "a", 40, 20, 0) + formatCurve("bob", "a", 20, 20, 20), "",
		"a ann … below: ann … differently: bob"},
	{"escape codes", countHeader + strings.ReplaceAll(twoRows, "a", "\x1b[2J"), "", `\x1b[2J 1`},
	{"seconds", trialHeader + "-0.05,1\n0.05000000000000001,0", "", twoTrials},
	{"frames or not", trialHeader + "-3,1\n3,0", "", "refused … --soa-unit"},
	{"named for frames", "soa_frames,response\n-30,1\n30,0", "", "refused … --soa-unit"},
	{"frames", trialHeader + "-3,1\n3,0", "--soa-unit 60Hz", twoTrials},
	{"words", trialHeader + "-50,left\n50,right", "", "refused … --probe-first"},
	{"words said", trialHeader + "-50,Left\n50,right", "--probe-first left", twoTrials},
	{"wrong word", trialHeader + "-50,left\n50,right", "--probe-first up", `refused … no response is "up"`},
	{"true and false", trialHeader + "-50,TRUE\n50,false", "", twoTrials},
	{"counterbalanced", "soa,response,key\n-50,f,f\n50,f,j", "--probe-first-column key", twoTrials},
	{"unsigned", "soa,response,lead\n50,1,probe\n50,0,ref", "--probe-leads lead=probe", twoTrials},
	{"filters",
		"soa,response,block\n-50,1,1\n50,0,2\n0,1,0\n9,1,3",
		"--where block=1 --where block=2 --where block=3 --where soa!=9",
		twoTrials},
	{"crossed", "soa,response,hand,cue\n-50,1,l,x\n50,0,l,x", "--condition hand --condition cue", "l × x stdin"},
	{"trial numbers", "soa,probe_first,trials\n-50,1,1\n50,0,2\n-50,1,3\n50,0,4\n-50,1,5\n50,0,6", "",
		"refused … one trial … --response"},
	{"frequencies", "soa,response,n\n-50,1,8\n-50,0,2\n50,1,3\n50,0,7", "", "refused … --trials"},
	{"frequencies said", "soa,response,n\n-50,1,8\n-50,0,2\n50,1,3\n50,0,7", "--trials n",
		"all stdin -50:8/10 50:3/10;"},
	{"spaces and row names", "\"soa\" \"response\"\n\"1\" -50 1\n\"2\"  50 0", "", twoTrials},
	{"NumPy's numbers", trialHeader + "-5.000e+01,1.000e+00\n5.000e+01,0.000e+00", "", twoTrials},
	{"E-Prime's names", "Subject\tSOA\tTarget.RESP\n1\t-50\t1\n1\t50\t0", "", "all 1 -50:1/1 50:0/1;"},
	{"rows for everyone", countHeader + twoRows + "All,a,-50,8,10", "", twoCells + " … 1 row: totals"},
	{"stray code", countHeader + "1,a,-0.05,35,40\n1,a,0.05,5,40\n1,a,999,1,1", "",
		"refused … line 4 … 999 … --where"},
	{"mixed units", countHeader + formatCurve("ann", "a", 35, 20, 5) + "bob,a,-3,35,40\nbob,a,3,5,40", "",
		`refused … "bob" … different units`},
	{"microseconds", trialHeader + "-50000,1\n50000,0", "", "refused … --soa-unit"},
	{"key never pressed", "soa,response,key\n-50,f,f\n50,j,f\n50,j,left", "--probe-first-column key",
		`refused … line 4: "left"`},
	{"counts without trials", "soa,probe_first,reference_first\n-50,8,2\n0,5,5\n50,3,7", "",
		"refused … holds counts … --trials"},
	{"filter without effect", countHeader + twoRows, "--where participant!=P1", twoCells + " … removed nothing"},
	{"side notes", "soa,response,,\n-50,1,,checked\n50,0,,", "", twoTrials},
	{"unquoted decimal comma before a last one", "soa,response,\n-16,7,1,\n16,7,0,", "",
		"refused … line 2 has 4 cells"},
	{"no header", twoRows, "", "refused … no header … --soa COLUMN"},
	{"empty", "", "", "refused … empty"},
	{"PART_ID", "PART_ID,soa,response\nx,-50,1\nx,50,0", "", "all x -50:1/1 50:0/1;"},
	{"participant among words", "test subject,subject age,soa,response\nx,20,-50,1\nx,20,50,0", "", "all x -50:1/1"},
	{"numbered identifiers", "subject,soa,response\n#1,-50,1\n#1,50,0", "", "all #1 -50:1/1 50:0/1;"},
	{"NumPy's header", "# soa response\n-50 1\n50 0", "", twoTrials},
	{"spreadsheet subtotals", countHeader + twoRows + "1 Total,,0,11,20", "", twoCells + " … 1 row: totals"},
	{"pasted without its header", countHeader + strings.Repeat(formatCurve("1", "a", 39, 30, 9, 4, 1), 2), "",
		"a 1 -50:39/40 0:30/40 … 5 rows: an exact repeat"},
	{"percentages", "soa;pct;n\n-50;87,5 %;8\n50;33;3", "--proportion pct --trials n", "all stdin -50:7/8 50:1/3;"},
	{"impossible proportion", "soa,p,n\n-50,0.55,10\n50,0.1,10", "--proportion p --trials n", "refused … line 2"},
	{"headerless with a title", "My study\n-16,7;8;10\n16,7;3;10", "--soa 1 --count 2 --trials 3",
		"all stdin -16.7:8/10 16.7:3/10;"},
	{"headerless with names", "subject,-50,1\nsubject,50,0", "--soa 2 --response 3", twoTrials},
	{"total with a no-break space", countHeader + twoRows + "All\u00a0subjects,a,0,1,2", "", twoCells + " … totals"},
	{"unsure", trialHeader + "-50,l\n0,same\n0,?\n50,r", "--probe-first l --simultaneous same --simultaneous ?",
		"all stdin -50:1/1=0 0:0/2=2 50:0/1=0;"},
	{"named simultaneity", "soa,simultaneous\n-50,0\n0,1", "", "refused … --simultaneous 1"},
	{"unsigned simultaneity", trialHeader + "0,1\n200,0", "--simultaneous 1", "refused … --probe-leads"},
	{"practice among many blocks", "block,soa,response\n1,-50,1\n2,50,0\n3,50,0\n4,50,0\n5,50,0\n6,50,0\n7,50,0\n" +
		"8,50,0\n9,50,0\nTraining,50,1", "", "refused … --where 'block!=Training'"},
	{"flat curve", countHeader + "1,a,-3000,130,200\n1,a,3000,70,200", "", "refused … flatter … --soa-unit"},
	{"mixed encodings", countHeader + "Müller,a,-50,8,10\n" + strings.Repeat(twoRows, 100) + "M\xf6ller,a,50,3,10", "",
		"refused … --encoding"},
}

func TestTextIsReadOrRefused(t *testing.T) {
	for _, c := range textCases {
		t.Run(c.name, func(t *testing.T) {
			assertReading(t, describeReading(t, c.text, "- "+c.flags, formatSeries), c.expected)
		})
	}
}
