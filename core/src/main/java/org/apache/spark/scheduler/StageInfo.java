package org.apache.spark.scheduler;

import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.util.List;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.storage.RDDInfo;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * One attempt at a stage. Its times hold a {@link Long}, and its metrics add up the tasks that have
 * succeeded.
 */
public record StageInfo(
    int stageId,
    int attemptNumber,
    String name,
    int numTasks,
    Option<Object> submissionTime,
    Option<Object> completionTime,
    Option<String> failureReason,
    TaskMetrics taskMetrics,
    List<Integer> parents,
    List<RDDInfo> rdds) {
  /** The stages whose shuffles it reads. */
  public Seq<Object> parentIds() {
    return ScalaCollections.seq(parents);
  }

  /** Its RDDs, the last first. They do not say what is cached. */
  public Seq<RDDInfo> rddInfos() {
    return ScalaCollections.seq(rdds);
  }
}
