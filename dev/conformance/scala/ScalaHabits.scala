import java.time.LocalDate
import scala.collection.mutable
import scala.concurrent.{Await, ExecutionContext, Future}
import scala.concurrent.duration._
import scala.language.implicitConversions
import scala.reflect.ClassTag
import scala.util.{Failure, Success, Try}
import org.apache.spark._
import org.apache.spark.rdd.RDD
import org.apache.spark.util.{AccumulatorV2, StatCounter}

/** A bicycle-hire scheme's figures, written with the habits of Scala programmers. Results are printed as they are. */
object ScalaHabits {
  final case class Dock(id: Int) extends AnyVal
  final case class Minutes(value: Int) extends AnyVal with Ordered[Minutes] { def compare(that: Minutes): Int = value compare that.value }
  final case class Ride(rider: String, from: Dock, to: Dock, day: LocalDate, length: Minutes)
  final case class RiderDay(rider: String, day: LocalDate)
  object RiderDay {
    implicit val latestFirst: Ordering[RiderDay] = Ordering.by(key => (key.rider, -key.day.toEpochDay))
  }

  class ByRider(val numPartitions: Int) extends Partitioner {
    def getPartition(key: Any): Int = key match { case RiderDay(rider, _) => rider.head % numPartitions }
  }

  class Tally[K] extends AccumulatorV2[K, Map[K, Int]] {
    private val counts = mutable.Map.empty[K, Int].withDefaultValue(0)
    def isZero: Boolean = counts.isEmpty
    def copy(): Tally[K] = { val other = new Tally[K]; other.counts ++= counts; other }
    def reset(): Unit = counts.clear()
    def add(key: K): Unit = counts(key) += 1
    def merge(other: AccumulatorV2[K, Map[K, Int]]): Unit = for ((key, n) <- other.value) counts(key) += n
    def value: Map[K, Int] = counts.toMap
  }

  trait Monoid[A] extends Serializable { def zero: A; def plus(a: A, b: A): A }
  object Monoid {
    implicit object IntSum extends Monoid[Int] { def zero = 0; def plus(a: Int, b: Int): Int = a + b }
    implicit def ofMaps[K, V](implicit values: Monoid[V]): Monoid[Map[K, V]] = new Monoid[Map[K, V]] {
      def zero: Map[K, V] = Map.empty
      def plus(a: Map[K, V], b: Map[K, V]): Map[K, V] = b.foldLeft(a) { case (sum, (k, v)) => sum.updated(k, values.plus(sum.getOrElse(k, values.zero), v)) }
    }
  }

  implicit class RichRDD[A: ClassTag](rdd: RDD[A]) {
    def total(implicit monoid: Monoid[A]): A = rdd.fold(monoid.zero)(monoid.plus)
    def countBy[K: ClassTag: Ordering](key: A => K): List[(K, Int)] = rdd.map(key(_) -> 1).reduceByKey(_ + _).sortByKey().collect().toList
  }

  /** Not serializable: tasks reach it as a static. */
  object Parser {
    private val Line = """(\w+),(\d+),(\d+),([\d-]+),(\d+)""".r
    def parse(line: String): Try[Ride] = Try(line match {
      case Line(rider, from, to, day, length) => Ride(rider, Dock(from.toInt), Dock(to.toInt), LocalDate.parse(day), Minutes(length.toInt))
    })
  }

  /** As a test suite shares one: started by the first test that needs it. */
  trait SharedContext {
    def master: String
    @transient lazy val sc: SparkContext = SparkContext.getOrCreate(new SparkConf().setMaster(master).setAppName(getClass.getSimpleName))
  }

  class Suite(val master: String) extends SharedContext with Serializable {
    private val factor = 3
    def scaled: List[Int] = sc.parallelize(1 to 4).map(_ * factor).collect().toList
  }

  val Lines: Seq[String] = (0 until 90).map { i =>
    if (i % 17 == 5) s"broken $i" else s"${Seq("ana", "bo", "cy")(i * i % 7 % 3)},${i % 4},${i * 3 % 5},2024-03-${10 + i % 6},${5 + i * 11 % 40}"
  }

  def main(args: Array[String]): Unit = {
    val suite = new Suite(args(0))
    implicit val sc: SparkContext = suite.sc
    check("suites share a context")((suite.scaled, new Suite(args(0)).sc eq sc))
    val rides = (for (line <- sc.parallelize(Lines, 3); ride <- Parser.parse(line).toOption) yield ride).cache()
    idioms(rides)
    printed(rides)
    sharing(rides)
    mistakes(rides, args(1))
    sc.stop()
    val next = new Suite("local[1]")
    check("the next suite")((sc.isStopped, next.scaled, next.sc ne sc))
    next.sc.stop()
  }

  def idioms(rides: RDD[Ride])(implicit sc: SparkContext): Unit = {
    check("for with a definition")((for (ride <- rides; hours = ride.length.value / 30; n <- 1 to hours) yield n).sum())
    check("Try as a record")(sc.parallelize(Lines, 2).map(Parser.parse).repartition(3).collect { case Failure(e: MatchError) => e.getMessage }.collect().sorted.toList)
    check("type classes")((rides.map(_.length.value).total, rides.map(ride => Map(ride.rider -> 1)).total.toList.sorted))
    check("an extension method")(rides.countBy(_.from.id))
    check("value classes")((rides.map(_.length).max(), rides.map(_.length).top(2).toList, rides.map(_.from).distinct().collect().map(_.id).sorted.toList))
    check("sorted by an Ordered")(rides.sortBy(_.length, ascending = false).map(_.length.value).take(4).toList)
    check("sorted by Java's Comparable")(rides.keyBy(_.day.toString).sortByKey().keys.distinct().takeOrdered(2).toList)
    check("a secondary sort")(rides.map(r => RiderDay(r.rider, r.day) -> r.length.value).repartitionAndSortWithinPartitions(new ByRider(2))
      .keys.mapPartitions(keys => keys.distinct.take(2)).collect().toList)
    check("options in order")(sc.parallelize(Seq(Some(2), None, Some(-1))).sortBy(identity).collect().toList)
    check("doubles in order") {
      val odd = sc.parallelize(Seq(1.5, Double.NaN, -0.0, 0.0, Double.NegativeInfinity), 2)
      (odd.sortBy(identity).collect().toList, odd.max(), odd.min(), odd.top(2).toList, odd.stats().max)
    }
    check("ties")((rides.coalesce(1).max()(Ordering.by(_.from.id)).day, rides.coalesce(1).min()(Ordering.by(_.from.id)).day))
    check("nulls")((sc.parallelize(Seq("a", null, null)).map((_, 1)).reduceByKey(_ + _).collect().sortBy(_._2).toList,
      sc.parallelize(Seq[(Int, String)](1 -> null)).leftOuterJoin(sc.parallelize(Seq[(Int, String)](1 -> null))).collect().toList))
    check("units")((rides.map(_ => ()).distinct().collect().toList, rides.map(_ => ()).collect().getClass.getSimpleName))
    check("arrays as records")(rides.map(r => Array(r.from.id, r.to.id)).repartition(2).reduce((a, b) => a.lazyZip(b).map(_ + _)).toList)
    check("a mutable zero")(rides.aggregate(mutable.SortedSet.empty[String])(_ += _.rider, _ ++= _))
    check("a heap for each key")(rides.map(r => r.rider -> r.length.value).aggregateByKey(mutable.PriorityQueue.empty[Int])(_ += _, _ ++= _)
      .mapValues(heap => List.fill(2)(heap.dequeue())).sortByKey().collect().toList)
    check("lazy sequences")(sc.parallelize(LazyList.from(1).take(6), 2).mapPartitions(_.grouped(2).map(_.view.map(_ * 2).toVector)).collect().toList)
    check("sliding in a group")(rides.groupBy(_.rider).mapValues(_.map(_.length.value).toList.sorted.sliding(2).map(p => p.last - p.head).max).sortByKey().collect().toList)
    check("a fold over RDDs")((1 to 40).foldLeft(sc.emptyRDD[Int]: RDD[Int])((all, n) => all ++ sc.parallelize(Seq(n), 1)).sum())
    check("actions in futures") {
      import ExecutionContext.Implicits.global
      Await.result(Future.traverse(List("ana", "bo", "cy"))(rider => Future(rides.filter(_.rider == rider).count())), 2.minutes)
    }
    check("to Java and back")(rides.map(_.rider).toJavaRDD().distinct().rdd.collect().sorted.toList)
  }

  def printed(rides: RDD[Ride])(implicit sc: SparkContext): Unit = {
    val few = sc.parallelize(Seq("a" -> 1, "a" -> 2, "a" -> 3), 1)
    check("a group")((few.groupByKey().first(), few.cogroup(few.filter(_._2 > 5)).first(), few.groupByKey().values.first() == List(1, 2, 3)))
    check("a group's transformations")(few.groupByKey().values.map(g => s"${g.map(_ + 1)} ${g.filter(_ > 1)} ${g.tail} ${g.toSeq} ${g.groupBy(_ % 2)}").first())
    check("countByValue")(rides.map(_.length.value % 9).countByValue().toList.sorted)
    check("collectAsMap")(rides.map(r => r.rider -> 1).reduceByKey(_ + _).collectAsMap())
    check("lookup")((few.lookup("a").toList, few.lookup("b").isEmpty))
    check("stats")((rides.map(_.length.value).stats(), StatCounter(1.0, 2.0), rides.map(_.length.value.toDouble).aggregate(new StatCounter)(_ merge _, _ merge _).count))
    check("storage level")((rides.getStorageLevel, rides.getStorageLevel.description, rides.setName("rides").name))
  }

  def sharing(rides: RDD[Ride])(implicit sc: SparkContext): Unit = {
    val names = sc.broadcast(Map(Dock(0) -> "quay", Dock(1) -> "park").withDefault(dock => s"dock ${dock.id}"))
    check("a broadcast map")(rides.countBy(ride => names.value(ride.from)))
    val (riders, long, mean) = (new Tally[String], sc.collectionAccumulator[Ride]("long"), sc.doubleAccumulator)
    sc.register(riders, "riders")
    for (ride <- rides) { riders.add(ride.rider); mean.add(ride.length.value); if (ride.length > Minutes(43)) long.add(ride) }
    check("accumulators")((riders.value.toList.sorted, long.value.size, mean.sum, mean.count, riders.name, mean.name))
    var seen = 0
    rides.foreach(_ => seen += 1)
    check("a var is copied")(seen)
    sc.setLocalProperty("team", "docks")
    check("in a task")(rides.mapPartitions(_ => Iterator((TaskContext.getPartitionId(), TaskContext.get().getLocalProperty("team")))).collect().toList)
  }

  def mistakes(rides: RDD[Ride], folder: String)(implicit sc: SparkContext): Unit = {
    def failure(job: => Any): String = Try(job) match {
      case Success(value) => s"gave $value"
      case Failure(_: UnsupportedOperationException) => "unsupported"
      case Failure(e) => e.getClass.getSimpleName
    }
    check("nothing to reduce")(List(failure(sc.emptyRDD[Int].reduce(_ + _)), failure(sc.emptyRDD[Int].first()), failure(sc.emptyRDD[Int].max())))
    check("arrays as keys")(failure(rides.map(r => Array(r.from.id) -> 1).reduceByKey(_ + _).count()))
    check("an RDD in a task")(failure(rides.map(_ => rides.count()).first()))
    check("the context in a task")(failure(rides.map(_ => sc.appName).first()))
    check("a missing file")(failure(sc.textFile(s"$folder/absent").count()))
    check("a task's exception")(Try(rides.foreach(r => require(r.rider != "cy", "banned"))).failed.map(e => (e.getClass.getSimpleName, e.getCause)))
    check("unequal zips")((failure(rides.zip(rides.coalesce(1)).count()), failure(rides.zip(rides.filter(_.rider == "bo")).count())))
  }

  def check(label: String)(body: => Any): Unit =
    println(s"$label: " + (try body catch { case e @ (_: Exception | _: LinkageError) => s"UNEXPECTED $e" }))
}
