import org.apache.spark.SparkConf
import org.apache.spark.graphx.Graph
import org.apache.spark.mllib.clustering.KMeans
import org.apache.spark.mllib.linalg.Vectors
import org.apache.spark.sql.SparkSession

// Programs that ScalaIT gives to spark-submit. Each has a package of its own, by which --check tells them apart.

package lines {
  object Count extends App {
    val spark = SparkSession.builder().appName("lines").config("spark.shop", "north").config(new SparkConf().set("spark.aisle", "7")).getOrCreate()
    import spark.implicits._
    val again = SparkSession.builder.config("spark.shop", "south").getOrCreate()
    println((again eq spark, spark.conf.get("spark.shop"), spark.sparkContext.getConf.get("spark.aisle"), SparkSession.active eq spark))
    println(spark.read.textFile(args(0)).rdd.flatMap(_.split(" ")).map(_.length).collect().toList)
    spark.stop()
    println(SparkSession.getActiveSession)
  }
}

package frames {
  object Show {
    def main(args: Array[String]): Unit = {
      val spark = SparkSession.builder().getOrCreate()
      import spark.implicits._
      spark.sparkContext.parallelize(1 to 3).toDF("n").show()
    }
  }
}

package models {
  object Save {
    def main(args: Array[String]): Unit = {
      val sc = SparkSession.builder().getOrCreate().sparkContext
      val model = KMeans.train(sc.parallelize(Seq(Vectors.dense(1), Vectors.dense(3)), 1), 1, 1)
      println(model.clusterCenters.toList)
      model.save(sc, "model")
    }
  }
}

package graphs {
  object Components {
    def main(args: Array[String]): Unit = {
      val spark = SparkSession.builder().getOrCreate()
      val links = spark.sparkContext.parallelize(Seq(1L -> 2L, 2L -> 3L, 7L -> 8L), 2)
      println(Graph.fromEdgeTuples(links, 0).connectedComponents().vertices.collect().sorted.toList)
      spark.stop()
    }
  }
}
