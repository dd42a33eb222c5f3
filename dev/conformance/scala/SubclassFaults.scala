// masters: local-cluster[2,1,1024]
import java.nio.file.{Files, Paths}
import scala.util.Try
import org.apache.spark._
import org.apache.spark.rdd.RDD

/** Subclasses of RDD in very long lineages, and when executors die above and below them. */
object SubclassFaults {
  final case class Page(index: Int) extends Partition

  class Pages(sc: SparkContext, count: Int) extends RDD[Int](sc, Nil) {
    protected def getPartitions: Array[Partition] = Array.tabulate(count)(Page)
    def compute(split: Partition, task: TaskContext): Iterator[Int] = Iterator.range(split.index * 10, split.index * 10 + 10)
  }

  class PlusOne(parent: RDD[Int]) extends RDD[Int](parent) {
    protected def getPartitions: Array[Partition] = firstParent[Int].partitions
    def compute(split: Partition, task: TaskContext): Iterator[Int] = firstParent[Int].iterator(split, task).map(_ + 1)
  }

  /** Holds its parent in a field, as many do. */
  class Holding(parent: RDD[Int]) extends RDD[Int](parent) {
    protected def getPartitions: Array[Partition] = parent.partitions
    def compute(split: Partition, task: TaskContext): Iterator[Int] = parent.iterator(split, task).map(_ + 1)
  }

  /** The first task to compute it ends its executor. */
  class Deadly(parent: RDD[Int], marker: String) extends RDD[Int](parent) {
    protected def getPartitions: Array[Partition] = firstParent[Int].partitions
    def compute(split: Partition, task: TaskContext): Iterator[Int] = {
      if (Try(Files.createFile(Paths.get(marker))).isSuccess) Runtime.getRuntime.halt(1)
      firstParent[Int].iterator(split, task)
    }
  }

  def shuffled(numbers: RDD[Int]): RDD[Int] = numbers.map(n => (n, n)).partitionBy(new HashPartitioner(2)).values

  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setMaster(args(0)).setAppName("subclass faults"))
    sc.setCheckpointDir(s"${args(1)}/checkpoints")
    def chain(length: Int)(step: (RDD[Int], Int) => RDD[Int]) = (1 to length).foldLeft[RDD[Int]](new Pages(sc, 2))(step)

    check("5,000 subclasses")(chain(5000)((rdd, _) => new PlusOne(rdd)).sum())
    check("5,000 that hold their parents")(chain(5000)((rdd, _) => new Holding(rdd)).sum())
    check("5,000 between maps")(chain(5000)((rdd, _) => new Holding(rdd.map(_ - 2))).sum())
    check("2,000 with shuffles")(chain(2000)((rdd, n) => new Holding(if (n % 20 == 0) shuffled(rdd) else rdd)).sum())
    check("2,000 with checkpoints")(chain(2000) { (rdd, n) =>
      val next = new Holding(rdd)
      if (n % 500 == 0) { next.checkpoint(); next.count() }
      next
    }.map(_ + 0).sum())

    val cached = new PlusOne(shuffled(new Pages(sc, 4))).cache()
    val saved = new Holding(shuffled(cached))
    saved.checkpoint()
    val above = shuffled(new PlusOne(saved))
    check("before a death")((cached.sum(), saved.sum(), saved.isCheckpointed, above.sum()))
    check("a death inside a subclass")(shuffled(new Deadly(above, s"${args(1)}/first")).sum())
    check("a death over a cache")(new Deadly(cached, s"${args(1)}/second").sum())
    check("afterwards")((cached.sum(), saved.sum(), above.sum()))
    sc.stop()
  }

  def check(label: String)(body: => Any): Unit =
    println(s"$label: " + (try body catch { case e @ (_: Exception | _: LinkageError | _: StackOverflowError) => s"UNEXPECTED ${e.toString.take(300)}" }))
}
