package dev.firesteel.examples;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.StringTokenizer;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Counts the words of text files. A word is whatever lies between ASCII whitespace. */
public final class WordCount {
  private static final Usage USAGE =
      new Usage(
          """
          WordCount INPUT [OUTPUT]
            INPUT   a text file, a folder or a pattern
            OUTPUT  a new folder for word<TAB>count lines; without it, the top twenty are printed""");

  private WordCount() {}

  public static void main(String[] args) {
    USAGE.require(args.length == 1 || args.length == 2);
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName("WordCount"))) {
      JavaPairRDD<String, Long> counts =
          context
              .textFile(args[0], context.defaultParallelism())
              .flatMap(WordCount::words)
              .mapToPair(word -> new Tuple2<>(word, 1L))
              .reduceByKey(Long::sum);
      if (args.length == 2) {
        counts.map(WordCount::line).saveAsTextFile(args[1]);
      } else {
        for (Tuple2<String, Long> count : counts.takeOrdered(20, new MostFrequentFirst())) {
          System.out.println(line(count));
        }
      }
    }
  }

  private static Iterator<String> words(String line) {
    List<String> words = new ArrayList<>();
    StringTokenizer tokens = new StringTokenizer(line, " \t\f\u000B");
    while (tokens.hasMoreTokens()) {
      words.add(tokens.nextToken());
    }
    return words.iterator();
  }

  private static String line(Tuple2<String, Long> count) {
    return count._1() + "\t" + count._2();
  }

  private static final class MostFrequentFirst
      implements Comparator<Tuple2<String, Long>>, Serializable {
    private static final long serialVersionUID = 1L;

    @Override
    public int compare(Tuple2<String, Long> left, Tuple2<String, Long> right) {
      int byCount = Long.compare(right._2(), left._2());
      return byCount != 0 ? byCount : left._1().compareTo(right._1());
    }
  }
}
