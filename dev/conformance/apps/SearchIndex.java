import static java.nio.charset.StandardCharsets.*;

import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.*;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.*;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/**
 * Builds a TF-IDF index from a folder of documents, then reads text files the way people really
 * save them.
 */
public class SearchIndex {
  static Path root;

  public static void main(String[] args) throws Exception {
    root = Path.of(args[1]);
    try (JavaSparkContext sc =
        new JavaSparkContext(
            args[0],
            "search index",
            new SparkConf().set("spark.firesteel.text.malformed", "replace"))) {
      index(sc);
      contents(sc);
      paths(sc);
    }
  }

  static void index(JavaSparkContext sc) throws Exception {
    String[] words =
        "the of and river stone bridge mill wheel grain flour baker oven bread market coin ferry"
            .split(" ");
    Random random = new Random(5);
    for (int doc = 10; doc < 70; doc++) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < 20 + doc; i++) {
        text.append(words[random.nextInt(1 + random.nextInt(words.length))])
            .append(i % 9 == 8 ? ".\r\n" : " ");
      }
      save("docs/doc" + doc + ".txt", text.toString());
    }
    save("docs/menu du jour.txt", "Caf\u00e9 BREAD, caf\u00e9 \u6771\u4eac");
    save("docs/.doc10.txt.swp", "editor leftovers");
    save("docs/_SUCCESS", "");
    gzip("docs/old.txt.gz", "ferry ferry coin\n");
    Broadcast<Set<String>> stop = sc.broadcast(Set.of("", "the", "of", "and"));
    JavaPairRDD<String, String> docs =
        sc.wholeTextFiles(at("docs"), 4)
            .mapToPair(doc -> new Tuple2<>(name(doc._1), doc._2))
            .cache();
    long total = docs.count();
    check("documents", () -> total);
    JavaPairRDD<String, Tuple2<String, Integer>> postings =
        docs.flatMapValues(
                text -> Arrays.asList(text.toLowerCase(Locale.ROOT).split("\\P{L}+")).iterator())
            .filter(word -> !stop.value().contains(word._2()))
            .mapToPair(word -> new Tuple2<>(word, 1))
            .reduceByKey(Integer::sum)
            .mapToPair(
                count -> new Tuple2<>(count._1()._2(), new Tuple2<>(count._1()._1(), count._2())));
    check("documents holding each word", () -> new TreeMap<>(postings.countByKey()));
    check("postings of a rare word", () -> sorted(postings.groupByKey(3).lookup("ferry").get(0)));
    JavaPairRDD<String, Double> idf =
        postings
            .aggregateByKey(0, (n, posting) -> n + 1, Integer::sum)
            .mapValues(n -> Math.log((double) total / n));
    JavaPairRDD<String, Tuple2<String, Double>> weights =
        postings.join(idf).mapValues(w -> new Tuple2<>(w._1._1, w._1._2 * w._2)).cache();
    check(
        "total weight",
        () -> String.format(Locale.ROOT, "%.4f", weights.mapToDouble(w -> w._2._2).sum()));
    for (Set<String> query :
        List.of(Set.of("bread", "coin"), Set.of("caf\u00e9"), Set.of("leftovers"))) {
      check(
          "best for " + sorted(query),
          () ->
              weights
                  .filter(w -> query.contains(w._1))
                  .mapToPair(w -> w._2)
                  .foldByKey(0.0, Double::sum)
                  .map(score -> String.format(Locale.ROOT, "%07.3f %s", score._2, score._1))
                  .top(3));
    }
  }

  static void contents(JavaSparkContext sc) throws Exception {
    String[][] cases = {
      {"LF", "a\nb\n"},
      {"CRLF", "a\r\nb\r\n"},
      {"CR", "a\rb\r"},
      {"mixed endings", "a\r\nb\nc\rd\n\re"},
      {"no final newline", "a\nb"},
      {"blank lines", "\n\na\n\n"},
      {"empty file", ""},
      {"byte order mark", "\ufeffid,name\n1,x\n"},
      {"other separators", "a\u2028b\u0085c\fd\0e\n"},
      {"spaces and tabs", "  a\t \n"},
      {"emoji", "\ud83d\ude80 \u00df\n"}
    };
    for (String[] c : cases) {
      String path = save("one/" + c[0] + ".txt", c[1]);
      check("lines, " + c[0], () -> quoted(sc.textFile(path).collect()));
    }
    Files.write(
        root.resolve("one/latin1.txt"), "caf\u00e9 cr\u00e8me\nplain\n".getBytes(ISO_8859_1));
    check("lines, Latin-1 bytes", () -> quoted(sc.textFile(at("one/latin1.txt")).collect()));
    check(
        "whole file keeps its endings",
        () -> quoted(sc.wholeTextFiles(at("one/mixed endings.txt")).values().collect()));
    check(
        "whole file's key is a file URI",
        () -> sc.wholeTextFiles(at("one/LF.txt")).first()._1.equals("file:" + at("one/LF.txt")));
    check(
        "Latin-1 through binaryFiles",
        () ->
            quoted(
                sc.binaryFiles(at("one/latin1.txt"))
                    .map(f -> new String(f._2.toArray(), ISO_8859_1))
                    .collect()));

    List<String> rows =
        IntStream.range(0, 400)
            .mapToObj(i -> i + "\u20ac".repeat(i == 200 ? 30_000 : i % 11))
            .toList();
    String crlf = save("split/crlf.txt", String.join("\r\n", rows));
    for (int parts : new int[] {1, 2, 7, 23}) {
      check(
          "lines crossing " + parts + " splits come once, in order",
          () -> sc.textFile(crlf, parts).collect().equals(rows));
    }
    check("at least the partitions asked for", () -> sc.textFile(crlf, 7).getNumPartitions() >= 7);
    check(
        "a split at every byte",
        () -> quoted(sc.textFile(save("split/tiny.txt", "\u00e9\r\n\r\nb\rc\n"), 10).collect()));
    check(
        "line numbers",
        () ->
            sc.textFile(crlf, 5)
                .zipWithIndex()
                .filter(row -> !row._1.equals(rows.get(row._2.intValue())))
                .count());
    String gz = gzip("split/rows.gz", String.join("\n", rows));
    check("gzip lines", () -> sc.textFile(gz, 4).collect().equals(rows));
    check("gzip partitions", () -> sc.textFile(gz, 4).getNumPartitions());
    gzip("split/joined.gz", "first member\n");
    check(
        "concatenated gzip members",
        () -> sc.textFile(gzip("split/joined.gz", "second member\n")).collect());
  }

  static void paths(JavaSparkContext sc) throws Exception {
    for (String file :
        List.of(
            "day=01/a.log",
            "day=01/b.txt",
            "day=02/a.log",
            "day=10/c.log",
            "day=01/.hidden",
            "day=01/_meta",
            "My Files/q 1.log")) {
      save("in/" + file, file + "\n");
    }
    gzip("in/day=02/z.log.gz", "day=02/z.log.gz\n");
    Files.createDirectories(root.resolve("in/nothing"));
    for (String glob :
        List.of(
            "day=01",
            "day=01/",
            "day=02",
            "day=*",
            "day=0?/*.log",
            "day={01,10}/*.log",
            "day=0[2-9]/*",
            "day=01/*",
            "My Files",
            "My Files/q 1.log",
            "day=01/../day=10",
            "nothing")) {
      check("path " + glob, () -> sorted(sc.textFile(at("in") + "/" + glob).collect()));
    }
    check(
        "comma list",
        () -> sorted(sc.textFile(at("in/day=10") + "," + at("in/day=01/b.txt")).collect()));
    check("file: URI", () -> sc.textFile("file:" + at("in/day=10/c.log")).collect());
    check("file:// URI", () -> sc.textFile("file://" + at("in/day=10")).collect());
    check(
        "relative path",
        () ->
            sc.textFile(
                    Path.of("")
                        .toAbsolutePath()
                        .relativize(root.toRealPath().resolve("in/day=10"))
                        .toString())
                .collect());
    check(
        "whole files by glob",
        () ->
            sorted(
                sc.wholeTextFiles(at("in") + "/day=*/*.log")
                    .keys()
                    .map(SearchIndex::name)
                    .collect()));
    check(
        "whole files by comma list",
        () -> sc.wholeTextFiles(at("in/day=01") + "," + at("in/My Files")).count());
    JavaRDD<String> late = sc.textFile(at("in/late.txt"));
    save("in/late.txt", "written after textFile was called\n");
    check("input is opened by the action", late::collect);
  }

  static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  static String at(String file) {
    return root.resolve(file).toString();
  }

  static String save(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    return Files.writeString(root.resolve(file), text).toString();
  }

  static String gzip(String file, String text) throws IOException {
    try (OutputStream out = new GZIPOutputStream(new FileOutputStream(at(file), true))) {
      out.write(text.getBytes(UTF_8));
    }
    return at(file);
  }

  static List<String> quoted(List<String> lines) {
    return lines.stream().map(line -> '"' + line + '"').toList();
  }

  static List<String> sorted(Iterable<?> items) {
    return StreamSupport.stream(items.spliterator(), false).map(String::valueOf).sorted().toList();
  }

  static void check(String label, Callable<Object> body) {
    String line;
    try {
      line = label + ": " + body.call();
    } catch (Exception | LinkageError e) {
      line = label + ": UNEXPECTED " + e;
    }
    System.out.println(
        line.chars()
            .mapToObj(c -> c >= 32 && c < 127 ? Character.toString(c) : String.format("<%04x>", c))
            .collect(Collectors.joining()));
  }
}
