import java.util.concurrent.{ConcurrentLinkedQueue, FutureTask}
import scala.concurrent.Await
import scala.concurrent.duration._
import scala.jdk.CollectionConverters._
import scala.util.Try
import org.apache.spark._
import org.apache.spark.scheduler._

/** An App that watches and steers its own jobs: listeners, metrics, the status tracker and cancellation. */
object Watching extends App {
  val sc = new SparkContext(new SparkConf().setMaster(args(0)).setAppName("watching").set("spark.shop", "north"))
  try new Watch(sc, args(1)).all() finally sc.stop()
}

/** Overrides every callback that Spark 3.5 has. */
class Everything extends SparkListener {
  val heard = new ConcurrentLinkedQueue[SparkListenerEvent]
  def await[E](pick: PartialFunction[SparkListenerEvent, E]): E = {
    while (!heard.asScala.exists(pick.isDefinedAt)) Thread.sleep(10)
    heard.asScala.collectFirst(pick).get
  }
  override def onApplicationStart(e: SparkListenerApplicationStart): Unit = heard.add(e)
  override def onApplicationEnd(e: SparkListenerApplicationEnd): Unit = heard.add(e)
  override def onJobStart(e: SparkListenerJobStart): Unit = { super.onJobStart(e); heard.add(e) }
  override def onJobEnd(e: SparkListenerJobEnd): Unit = heard.add(e)
  override def onStageSubmitted(e: SparkListenerStageSubmitted): Unit = heard.add(e)
  override def onStageCompleted(e: SparkListenerStageCompleted): Unit = heard.add(e)
  override def onTaskStart(e: SparkListenerTaskStart): Unit = heard.add(e)
  override def onTaskGettingResult(e: SparkListenerTaskGettingResult): Unit = heard.add(e)
  override def onTaskEnd(e: SparkListenerTaskEnd): Unit = heard.add(e)
  override def onEnvironmentUpdate(e: SparkListenerEnvironmentUpdate): Unit = heard.add(e)
  override def onBlockManagerAdded(e: SparkListenerBlockManagerAdded): Unit = heard.add(e)
  override def onBlockManagerRemoved(e: SparkListenerBlockManagerRemoved): Unit = heard.add(e)
  override def onBlockUpdated(e: SparkListenerBlockUpdated): Unit = heard.add(e)
  override def onUnpersistRDD(e: SparkListenerUnpersistRDD): Unit = { super.onUnpersistRDD(e); heard.add(e) }
  override def onExecutorMetricsUpdate(e: SparkListenerExecutorMetricsUpdate): Unit = heard.add(e)
  override def onStageExecutorMetrics(e: SparkListenerStageExecutorMetrics): Unit = heard.add(e)
  override def onExecutorAdded(e: SparkListenerExecutorAdded): Unit = heard.add(e)
  override def onExecutorRemoved(e: SparkListenerExecutorRemoved): Unit = heard.add(e)
  override def onExecutorExcluded(e: SparkListenerExecutorExcluded): Unit = heard.add(e)
  override def onExecutorExcludedForStage(e: SparkListenerExecutorExcludedForStage): Unit = heard.add(e)
  override def onExecutorUnexcluded(e: SparkListenerExecutorUnexcluded): Unit = heard.add(e)
  override def onNodeExcluded(e: SparkListenerNodeExcluded): Unit = heard.add(e)
  override def onNodeExcludedForStage(e: SparkListenerNodeExcludedForStage): Unit = heard.add(e)
  override def onNodeUnexcluded(e: SparkListenerNodeUnexcluded): Unit = heard.add(e)
  override def onExecutorBlacklisted(e: SparkListenerExecutorBlacklisted): Unit = heard.add(e)
  override def onExecutorBlacklistedForStage(e: SparkListenerExecutorBlacklistedForStage): Unit = heard.add(e)
  override def onExecutorUnblacklisted(e: SparkListenerExecutorUnblacklisted): Unit = heard.add(e)
  override def onNodeBlacklisted(e: SparkListenerNodeBlacklisted): Unit = heard.add(e)
  override def onNodeBlacklistedForStage(e: SparkListenerNodeBlacklistedForStage): Unit = heard.add(e)
  override def onNodeUnblacklisted(e: SparkListenerNodeUnblacklisted): Unit = heard.add(e)
  override def onUnschedulableTaskSetAdded(e: SparkListenerUnschedulableTaskSetAdded): Unit = heard.add(e)
  override def onUnschedulableTaskSetRemoved(e: SparkListenerUnschedulableTaskSetRemoved): Unit = heard.add(e)
  override def onSpeculativeTaskSubmitted(e: SparkListenerSpeculativeTaskSubmitted): Unit = heard.add(e)
  override def onResourceProfileAdded(e: SparkListenerResourceProfileAdded): Unit = heard.add(e)
  override def onOtherEvent(e: SparkListenerEvent): Unit = heard.add(e)
}

class Watch(sc: SparkContext, folder: String) {
  private val listener = new Everything

  def all(): Unit = {
    sc.addSparkListener(listener)
    listening()
    inTasks()
    storage()
    steering()
  }

  private def listening(): Unit = {
    sc.setJobGroup("sums", "by remainder")
    sc.parallelize(1 to 100, 4).map(n => (n % 5, n)).reduceByKey(_ + _, 2).count()
    sc.clearJobGroup()
    check("job end")(listener.await { case SparkListenerJobEnd(id, _, JobSucceeded) => id })
    check("job start")(listener.await { case e: SparkListenerJobStart => (e.stageInfos.map(_.numTasks).sorted.toList, e.stageIds.size, e.properties.getProperty("spark.jobGroup.id")) })
    check("stages")(listener.heard.asScala.toList.collect { case SparkListenerStageCompleted(stage) =>
      (stage.parentIds.size, stage.failureReason, stage.taskMetrics.shuffleWriteMetrics.recordsWritten, stage.taskMetrics.shuffleReadMetrics.recordsRead)
    })
    check("tasks")(listener.heard.asScala.toList.collect { case e: SparkListenerTaskEnd => (e.taskType, e.reason, e.taskInfo.id, e.taskInfo.status, e.taskInfo.running) }.sortBy(_.toString))
    check("tracker") {
      def job = sc.statusTracker.getJobIdsForGroup("sums").flatMap(sc.statusTracker.getJobInfo(_)).headOption
      while (!job.exists(_.status == JobExecutionStatus.SUCCEEDED)) Thread.sleep(10)
      job.get.stageIds.sorted.flatMap(sc.statusTracker.getStageInfo(_)).map(_.numCompletedTasks).toList
    }
    Try(sc.parallelize(Seq(0), 1).map(1 / _).count())
    check("a failed task")(listener.await { case SparkListenerTaskEnd(_, _, _, e: ExceptionFailure, info, _, _) => (e.className, e.description, e.countTowardsTaskFailures, info.failed) })
  }

  private def inTasks(): Unit = {
    sc.parallelize(1 to 30, 1).saveAsTextFile(s"$folder/lines")
    check("a task's own metrics")(sc.textFile(s"$folder/lines", 1).mapPartitions { lines =>
      Iterator((lines.size, TaskContext.get().taskMetrics().inputMetrics.recordsRead))
    }.collect().toList)
    check("SparkEnv on another thread")(sc.parallelize(1 to 2, 2).map { _ =>
      val asked = new FutureTask(() => (SparkEnv.get.executorId, SparkEnv.get.conf.get("spark.shop")))
      new Thread(asked).start()
      (asked.get()._1 == SparkEnv.get.executorId, asked.get()._2)
    }.collect().toList)
  }

  private def storage(): Unit = {
    val kept = sc.parallelize(1 to 1000, 3).map(_.toString).setName("kept").cache()
    kept.count()
    while (!sc.getRDDStorageInfo.exists(_.numCachedPartitions == 3)) Thread.sleep(10)
    check("storage")(sc.getRDDStorageInfo.map(info => (info.name, info.numPartitions, info.memSize > 0, info.diskSize)).toList)
    check("memory")(sc.getExecutorMemoryStatus.values.exists { case (total, free) => free < total })
    kept.unpersist(blocking = true)
    check("unpersisted")((listener.await { case SparkListenerUnpersistRDD(id) => id == kept.id }, sc.getPersistentRDDs.size))
  }

  private def steering(): Unit = {
    def firstAttemptHangs(): (FutureAction[Seq[Int]], SparkListenerTaskStart) = {
      listener.heard.clear()
      val job = sc.parallelize(Seq(1), 1).map { _ =>
        while (TaskContext.get().attemptNumber() == 0 && !TaskContext.get().isInterrupted()) Thread.sleep(10)
        TaskContext.get().attemptNumber()
      }.collectAsync()
      (job, listener.await { case start: SparkListenerTaskStart => start })
    }
    check("a killed attempt runs again") {
      val (job, start) = firstAttemptHangs()
      while (!job.isCompleted) { sc.killTaskAttempt(start.taskInfo.taskId); Thread.sleep(50) }
      Await.result(job, 1.minute).toList
    }
    check("a cancelled stage") {
      val (job, start) = firstAttemptHangs()
      sc.cancelStage(start.stageId, "enough")
      Try(Await.result(job, 1.minute)).failed.map(_.getMessage.contains("enough"))
    }
  }

  private def check(label: String)(body: => Any): Unit =
    println(s"$label: " + (try body catch { case e @ (_: Exception | _: LinkageError) => s"UNEXPECTED $e" }))
}
