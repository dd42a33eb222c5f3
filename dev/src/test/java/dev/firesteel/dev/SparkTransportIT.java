package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkTransportIT {
  @Test
  void sparksOwnClientGetsInWithTheSecretAndOnlyWithIt(@TempDir Path scratch) throws Exception {
    List<Path> classPath =
        new ArrayList<>(
            Project.outsideJars(
                "spark-network-common_2.13",
                "spark-common-utils-java_2.13",
                "metrics-core",
                "log4j-api"));
    Project.distributionJars().stream()
        .filter(jar -> jar.getFileName().toString().matches("(netty-|slf4j-api).*"))
        .forEach(classPath::add);
    SparkConf conf = new SparkConf().set("spark.authenticate.secret", "sesame");

    try (JavaSparkContext context = new JavaSparkContext("local", "handshake", conf)) {
      Command.Outcome outcome =
          Command.java(scratch, classPath)
              .with(Project.CONFORMANCE.resolve("transport/SparkHandshake.java"))
              .with(context.getConf().get("spark.driver.port"), "barley", "sesame")
              .run();

      assertThat(outcome.lines()).as(outcome.err()).endsWith("refused", "accepted");
    }
  }
}
