package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.dev.Command.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The distribution with {@code spark.rpc=akka}, used as docs/rpc.md says. */
class AkkaIT {
  private static final Path JARS = Project.ROOT.resolve("rpc-akka/target/jars/*");

  private Host host;

  @BeforeEach
  void makeHome(@TempDir Path scratch) throws IOException {
    host = new Host(scratch);
    Files.writeString(host.home.resolve("words.txt"), "to be or\nnot to be\n");
  }

  @AfterEach
  void stopDaemons() throws Exception {
    host.close();
  }

  @Test
  void theDistributionLacksTheModuleAndSaysSo() throws Exception {
    Outcome outcome =
        host.script("bin/run-example", "--conf", "spark.rpc=akka", "WordCount", "words.txt").run();

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.err()).contains("Put the jars of firesteel-rpc-akka");
    assertThat(Project.distributionJars())
        .map(jar -> jar.getFileName().toString())
        .noneMatch(name -> name.matches(".*(akka|pekko|contract).*"));
  }

  @Test
  @Tag("slow")
  void countsWordsOnALocalCluster() throws Exception {
    expectCounts("local-cluster[2,1,1024]");
  }

  @Test
  @Tag("slow")
  void countsWordsOnAMasterAndAWorker() throws Exception {
    Files.write(
        host.home.resolve("spark-env.sh"),
        List.of(
            "SPARK_DAEMON_CLASSPATH='" + JARS + "'", "SPARK_DAEMON_JAVA_OPTS=-Dspark.rpc=akka"));
    Files.write(
        host.home.resolve("spark-defaults.conf"),
        List.of("spark.executor.extraClassPath " + JARS),
        StandardOpenOption.APPEND);
    String master =
        Host.find("(spark://[\\d.]+:\\d+)", host.script("sbin/start-master.sh").run().lines());
    host.script("sbin/start-worker.sh", master, "--cores", 1, "--memory", "1g").run().lines();

    expectCounts(master);
  }

  private void expectCounts(String master) throws Exception {
    host.script("bin/run-example", "--master", master, "--conf", "spark.rpc=akka")
        .with("--driver-class-path", JARS, "WordCount", "words.txt", "counts")
        .run()
        .lines();

    List<String> counts = new ArrayList<>();
    for (Path part : Project.filesIn(host.home.resolve("counts"), "")) {
      counts.addAll(Files.readAllLines(part));
    }
    assertThat(counts).containsExactlyInAnyOrder("to\t2", "be\t2", "or\t1", "not\t1");
  }
}
