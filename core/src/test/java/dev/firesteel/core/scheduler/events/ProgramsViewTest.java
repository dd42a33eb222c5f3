package dev.firesteel.core.scheduler.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.ExceptionFailure;
import org.apache.spark.SparkEnv;
import org.apache.spark.Success$;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.JobSucceeded$;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.util.CollectionAccumulator;
import org.junit.jupiter.api.Test;

/** What ordinary programs ask about their own tasks and jobs. */
class ProgramsViewTest {
  @Test
  void aListenerTellsSuccessFromFailureByType() {
    List<Object> heard = new CopyOnWriteArrayList<>();
    try (JavaSparkContext context = new JavaSparkContext("local", "ends")) {
      context
          .sc()
          .addSparkListener(
              new SparkListener() {
                @Override
                public void onTaskEnd(SparkListenerTaskEnd end) {
                  heard.add(end.taskInfo().status());
                  heard.add(end.reason());
                }

                @Override
                public void onJobEnd(SparkListenerJobEnd end) {
                  heard.add(end.jobResult());
                }
              });
      context.parallelize(List.of("1")).map(Integer::valueOf).collect();
      assertThatThrownBy(context.parallelize(List.of("one")).map(Integer::valueOf)::collect)
          .hasCauseInstanceOf(NumberFormatException.class);
    }

    assertThat(heard).startsWith("SUCCESS", Success$.MODULE$, JobSucceeded$.MODULE$, "FAILED");
    ExceptionFailure failure = (ExceptionFailure) heard.get(4);
    assertThat(failure.className()).isEqualTo("java.lang.NumberFormatException");
    assertThat(failure.description()).contains("one");
    assertThat(failure.toErrorString()).contains("Integer.valueOf");
  }

  @Test
  void aTaskLearnsItsExecutorAndSettingsButNotTheSecret() {
    try (JavaSparkContext context = new JavaSparkContext("local", "where")) {
      List<Object> seen =
          context
              .parallelize(List.of(1))
              .map(
                  one ->
                      List.<Object>of(
                          SparkEnv.get().executorId(),
                          SparkEnv.get().conf().get("spark.app.name"),
                          SparkEnv.get().conf().contains("spark.authenticate.secret")))
              .first();

      assertThat(seen).containsExactly("driver", "where", false);
      assertThat(SparkEnv.get().executorId()).isEqualTo("driver");
    }
  }

  @Test
  void aCollectionAccumulatorTakesANewValue() {
    CollectionAccumulator<String> names = new CollectionAccumulator<>();
    names.add("old");
    names.setValue(List.of("new"));

    assertThat(names.value()).containsExactly("new");
  }
}
