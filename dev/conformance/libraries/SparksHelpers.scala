// libraries: org.apache.spark:spark-graphx_2.13:4.3.0
import org.apache.spark.{SparkConf, SparkContext}

/** A library in Spark's own package, as many are, which takes helper classes from Spark's jars. */
object SparksHelpers {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setMaster(args(0)).setAppName("helpers").set("spark.kryoserializer.buffer.max", "1g"))
    try org.apache.spark.stamps.Album.all(sc) finally sc.stop()
  }
}

package org.apache.spark.stamps {
  import java.util.concurrent.TimeUnit
  import org.apache.spark._
  import org.apache.spark.internal.Logging
  import org.apache.spark.internal.config._
  import org.apache.spark.rdd.{DeterministicLevel, RDD}
  import org.apache.spark.util.Utils
  import org.apache.spark.util.collection.OpenHashSet
  import org.apache.spark.util.random.XORShiftRandom

  class Unique(stamps: RDD[Int]) extends RDD[Int](stamps) with Logging {
    protected def getPartitions: Array[Partition] = firstParent[Int].partitions
    override protected def getOutputDeterministicLevel: DeterministicLevel.Value = DeterministicLevel.UNORDERED
    def compute(split: Partition, task: TaskContext): Iterator[Int] = {
      logInfo(s"page ${split.index}")
      val seen = new OpenHashSet[Int]
      Utils.tryWithSafeFinally(firstParent[Int].iterator(split, task).foreach(seen.add))(logDebug("done"))
      seen.iterator
    }
  }

  object Album extends Logging {
    private val Pages = ConfigBuilder("spark.album.pages").withAlternative("spark.album.sheets").intConf.createWithDefault(12)
    private val Owner = ConfigBuilder("spark.album.owner").stringConf.createOptional
    private val Patience = ConfigBuilder("spark.album.patience").timeConf(TimeUnit.SECONDS).createWithDefaultString("2m")
    private val Spare = ConfigBuilder("spark.album.spare").fallbackConf(Pages)

    def all(sc: SparkContext): Unit = {
      val unique = new Unique(sc.parallelize(1 to 60, 3).map(_ % 7))
      println(s"helpers in tasks: ${unique.sum()} ${unique.outputDeterministicLevel} ${sc.parallelize(1 to 2).map(new XORShiftRandom(_).nextInt(100)).collect().toList}")
      def read(conf: SparkConf) = (conf.get(Pages), conf.get(Owner), conf.get(Patience), conf.get(Spare), conf.contains(Owner))
      println(s"defaults: ${read(new SparkConf(false))}")
      println(s"as text: ${read(new SparkConf(false).set("spark.album.sheets", "3").set("spark.album.patience", "1h"))}")
      println(s"as values: ${read(new SparkConf(false).set(Pages, 5).set(Owner.key, "ana").setIfMissing(Pages, 6).set(Patience, 9L).remove(Patience))}")
      println(s"Spark's own: ${sc.conf.get(Kryo.KRYO_SERIALIZER_MAX_BUFFER_SIZE)} ${sc.conf.get(TASK_MAX_FAILURES)}")
      println(s"in a task: ${sc.parallelize(Seq(1), 1).map(_ => SparkEnv.get.conf.get(Kryo.KRYO_SERIALIZER_MAX_BUFFER_SIZE)).first()}")
      logInfo("finished")
    }
  }
}
