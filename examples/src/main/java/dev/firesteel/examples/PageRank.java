package dev.firesteel.examples;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Ranks the pages of a graph by the links to them, and prints the top twenty. Ranks sum to 1. */
public final class PageRank {
  private static final double DAMPING = 0.85;
  private static final Usage USAGE =
      new Usage(
          """
          PageRank LINKS [ROUNDS]
            LINKS   text with a page and the page it links to on each line; # starts a comment line
            ROUNDS  how often rank is passed along the links (default 20)""");

  private PageRank() {}

  public static void main(String[] args) {
    USAGE.require(args.length == 1 || args.length == 2);
    int rounds = USAGE.positive(args, 1, 20);
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName("PageRank"))) {
      Partitioner byPage = new HashPartitioner(context.defaultParallelism());
      JavaPairRDD<String, Double> ranks =
          rank(targetsOfEachPage(context.textFile(args[0]), byPage), byPage, rounds);
      for (Tuple2<String, Double> page :
          ranks.map(page -> page).sortBy(Tuple2::_2, false, 1).take(20)) {
        System.out.printf(Locale.ROOT, "%s\t%.6f%n", page._1(), page._2());
      }
    }
  }

  /** Pages that are only linked to are there too, with no targets. */
  private static JavaPairRDD<String, List<String>> targetsOfEachPage(
      JavaRDD<String> lines, Partitioner byPage) {
    JavaPairRDD<String, String> links =
        lines
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .mapToPair(PageRank::parseLink)
            .distinct();
    return links
        .cogroup(links.mapToPair(Tuple2::swap), byPage)
        .mapValues(
            targetsAndSources -> {
              List<String> targets = new ArrayList<>();
              targetsAndSources._1().forEach(targets::add);
              return targets;
            })
        .cache();
  }

  private static JavaPairRDD<String, Double> rank(
      JavaPairRDD<String, List<String>> graph, Partitioner byPage, int rounds) {
    long pages = graph.count();
    JavaPairRDD<String, Double> ranks = graph.mapValues(targets -> 1.0 / pages);
    for (int round = 0; round < rounds; round++) {
      // Both sides are partitioned by page, so only the shares are shuffled.
      JavaPairRDD<String, Double> received =
          graph.join(ranks).flatMapToPair(PageRank::shares).reduceByKey(byPage, Double::sum);
      // What did not follow a link, also from pages that have none, is spread evenly.
      double spread = (1 - received.values().fold(0.0, Double::sum)) / pages;
      ranks = received.mapValues(sum -> sum + spread);
    }
    return ranks;
  }

  private static Iterator<Tuple2<String, Double>> shares(
      Tuple2<String, Tuple2<List<String>, Double>> page) {
    List<String> targets = page._2()._1();
    List<Tuple2<String, Double>> shares = new ArrayList<>();
    // Keeps a page that nothing links to in the ranking.
    shares.add(new Tuple2<>(page._1(), 0.0));
    for (String target : targets) {
      shares.add(new Tuple2<>(target, DAMPING * page._2()._2() / targets.size()));
    }
    return shares.iterator();
  }

  private static Tuple2<String, String> parseLink(String line) {
    String[] pages = line.split("\\s+");
    if (pages.length != 2) {
      throw new IllegalArgumentException("Expected two pages with space between them: " + line);
    }
    return new Tuple2<>(pages[0], pages[1]);
  }
}
