package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.dev.programs.SumsByParity;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;

class SeveralContextsTest {
  @Test
  void contextsRunSideBySideAndStopAlone() {
    try (JavaSparkContext lasting = new JavaSparkContext("local[2]", "lasting")) {
      try (JavaSparkContext cluster = new JavaSparkContext("local-cluster[1,1,1024]", "cluster");
          JavaSparkContext local = new JavaSparkContext("local", "local")) {
        List<CompletableFuture<String>> jobs =
            List.of(lasting, cluster, local).stream()
                .map(
                    context ->
                        CompletableFuture.supplyAsync(
                            () -> SumsByParity.runOn(context), job -> new Thread(job).start()))
                .toList();

        assertThat(jobs).extracting(CompletableFuture::join).containsOnly(SumsByParity.RESULT);
        assertThat(local.getConf().getAppId()).isNotEqualTo(lasting.getConf().getAppId());
      }
      assertThat(SumsByParity.runOn(lasting)).isEqualTo(SumsByParity.RESULT);
    }
  }
}
