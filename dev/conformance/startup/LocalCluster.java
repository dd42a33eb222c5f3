// masters: local-cluster[2,1,1024]
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** A local cluster counts words in executor processes of its own, and ends them when it stops. */
public final class LocalCluster {
  public static void main(String[] args) throws Exception {
    Path folder = Path.of(args[1]);
    Path text =
        Files.write(
            folder.resolve("in.txt"),
            Collections.nCopies(20_000, "flint strikes steel and steel sparks"));
    Set<Long> executors = new HashSet<>();
    try (JavaSparkContext sc =
        new JavaSparkContext(new SparkConf().setMaster(args[0]).setAppName("cluster"))) {
      for (int round = 0; round < 300 && executors.size() < 2; round++) {
        executors.addAll(
            sc.parallelize(List.of(1, 2, 3, 4), 4)
                .map(
                    x -> {
                      Thread.sleep(50);
                      return ProcessHandle.current().pid();
                    })
                .collect());
      }
      System.out.println("executor processes: " + executors.size());
      System.out.println("driver ran a task: " + executors.contains(ProcessHandle.current().pid()));

      JavaPairRDD<String, Integer> counts =
          sc.textFile(text.toString(), 5)
              .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
              .mapToPair(word -> new Tuple2<>(word, 1))
              .reduceByKey(Integer::sum, 3);
      System.out.println("counts: " + new TreeMap<>(counts.collectAsMap()));
      Path out = folder.resolve("out");
      counts.sortByKey(true, 2).saveAsTextFile(out.toString());
      System.out.println("marked complete: " + Files.exists(out.resolve("_SUCCESS")));
      System.out.println(
          "read back: " + sc.textFile(out + "/part-00000," + out + "/part-00001").collect());
    }
    for (long pid : executors) {
      ProcessHandle executor = ProcessHandle.of(pid).orElse(null);
      if (executor != null) {
        executor.onExit().get(15, TimeUnit.SECONDS);
      }
    }
    System.out.println("child processes left: " + ProcessHandle.current().children().count());
  }
}
