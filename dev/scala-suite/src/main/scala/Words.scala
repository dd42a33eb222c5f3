import org.apache.spark.rdd.RDD

final case class Word(text: String)

object Words {
  def count(lines: RDD[String]): RDD[(Word, Int)] =
    lines.flatMap(_.split(' ')).map(text => (Word(text), 1)).reduceByKey(_ + _)
}
