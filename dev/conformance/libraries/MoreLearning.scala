// libraries: org.apache.spark:spark-mllib_2.13:4.3.0
// masters: local[2]
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.mllib.classification.SVMWithSGD
import org.apache.spark.mllib.clustering._
import org.apache.spark.mllib.evaluation.{RankingMetrics, RegressionMetrics}
import org.apache.spark.mllib.feature._
import org.apache.spark.mllib.fpm.PrefixSpan
import org.apache.spark.mllib.linalg.Vectors
import org.apache.spark.mllib.linalg.distributed.{CoordinateMatrix, MatrixEntry}
import org.apache.spark.mllib.random.RandomRDDs
import org.apache.spark.mllib.rdd.RDDFunctions._
import org.apache.spark.mllib.recommendation.{ALS, Rating}
import org.apache.spark.mllib.regression.{IsotonicRegression, LabeledPoint}
import org.apache.spark.mllib.stat.{KernelDensity, Statistics}
import org.apache.spark.mllib.tree.{GradientBoostedTrees, RandomForest}
import org.apache.spark.mllib.tree.configuration.BoostingStrategy
import org.apache.spark.mllib.util.MLUtils

/** One small use of each of MLlib's other algorithms on RDDs. */
object MoreLearning {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setMaster(args(0)).setAppName("more learning"))
    sc.setCheckpointDir(s"${args(1)}/checkpoints")
    val points = sc.parallelize(0 until 120, 2).map(i => LabeledPoint(i % 2, Vectors.dense(i % 2 * 6 - 3 + i % 7 * 0.3, i % 5, i % 3))).cache()
    val vectors = points.map(_.features)
    val texts = sc.parallelize(0 until 40, 2).map(i => Seq.tabulate(8)(j => (if (i % 2 == 0) "fish" else "bird") + (i + j) % 3)).cache()
    val counts = new HashingTF(16).transform(texts).cache()

    check("ALS") {
      val ratings = sc.parallelize(for (user <- 0 until 12; item <- 0 until 8) yield Rating(user, item, 1 + (user + item) % 2 * 4), 2)
      val model = new ALS().setRank(2).setIterations(4).setBlocks(2).setSeed(1).setCheckpointInterval(2).run(ratings)
      Seq(model.predict(0, 1), model.predict(1, 1), model.recommendProductsForUsers(1).count())
    }
    check("random forest")(RandomForest.trainClassifier(points, 2, Map.empty[Int, Int], 3, "auto", "gini", 3, 8, 7).predict(vectors).mean())
    check("boosted trees") {
      val strategy = BoostingStrategy.defaultParams("Regression")
      strategy.numIterations = 3
      val model = GradientBoostedTrees.train(points, strategy)
      new RegressionMetrics(points.map(p => (model.predict(p.features), p.label))).meanSquaredError
    }
    check("SVM")(SVMWithSGD.train(points, 5).weights.toArray.toSeq)
    check("isotonic regression")(new IsotonicRegression().run(points.map(p => (p.label, p.features(0), 1.0))).predictions.toSeq)
    check("k-means||")(KMeans.train(vectors, 2, 5, "k-means||", 3).clusterCenters.map(_(0)).sorted.toSeq)
    check("bisecting k-means")(new BisectingKMeans().setK(2).setSeed(1).setMaxIterations(4).run(vectors).clusterCenters.map(_(0)).sorted.toSeq)
    check("Gaussian mixture")(new GaussianMixture().setK(2).setSeed(1).setMaxIterations(4).run(vectors).weights.sorted.toSeq)
    check("LDA")(for (optimizer <- Seq("em", "online"))
      yield new LDA().setK(2).setSeed(1).setMaxIterations(3).setOptimizer(optimizer).run(counts.zipWithIndex().map(_.swap)).topicsMatrix.numRows)
    check("power iteration") {
      val links = for (a <- 0L until 8; b <- 0L until a if a / 3 == 0 || b >= 3) yield (a, b, 1.0)
      new PowerIterationClustering().setK(2).setMaxIterations(3).setInitializationMode("degree").run(sc.parallelize(links :+ ((3L, 2L, 0.1)), 2))
        .assignments.map(_.cluster).countByValue().values.toSeq.sorted
    }
    check("TF-IDF")(new IDF().fit(counts).transform(counts).map(_.toArray.sum).sum())
    check("Word2Vec")(new Word2Vec().setSeed(1).setVectorSize(4).fit(texts).getVectors.keys.toSeq.sorted)
    check("PCA")(new PCA(2).fit(vectors).explainedVariance.toArray.toSeq)
    check("chi-squared")(Statistics.chiSqTest(points).map(_.statistic).toSeq)
    check("Kolmogorov-Smirnov")(Statistics.kolmogorovSmirnovTest(vectors.map(_(0)), "norm", 0, 3).statistic)
    check("kernel density")(new KernelDensity().setSample(vectors.map(_(0))).estimate(Array(-2.0, 4.0)).toSeq)
    check("PrefixSpan")(new PrefixSpan().setMinSupport(0.5).setMaxPatternLength(2).run(texts.map(_.map(Array(_)).toArray)).freqSequences.count())
    check("ranking")(new RankingMetrics(sc.parallelize(Seq((Array(1, 2, 3), Array(1, 3)), (Array(4, 5), Array(5))), 2)).meanAveragePrecision)
    check("matrices") {
      val matrix = new CoordinateMatrix(sc.parallelize(for (i <- 0 until 5; j <- 0 to i) yield MatrixEntry(i, j, i + j + 1), 2))
      val blocks = matrix.toBlockMatrix(2, 2)
      Seq(blocks.multiply(blocks.transpose).toLocalMatrix().toArray.sum, matrix.toRowMatrix().columnSimilarities().entries.map(_.value).sum())
    }
    check("random RDDs")(RandomRDDs.normalRDD(sc, 1000, 3, 5).mean())
    check("sliding")(sc.parallelize(1 to 9, 4).sliding(3).map(_.sum).collect().toSeq)
    check("folds")(MLUtils.kFold(points, 3, 1).map(_._2.count()).toSeq)
    check("LibSVM files") {
      MLUtils.saveAsLibSVMFile(points, s"${args(1)}/points")
      MLUtils.loadLibSVMFile(sc, s"${args(1)}/points").map(_.features(1)).sum()
    }
    sc.stop()
  }

  def show(value: Any): String = value match {
    case d: Double => BigDecimal(d).setScale(3, BigDecimal.RoundingMode.HALF_UP).toString
    case items: Iterable[_] => items.map(show).mkString("[", ", ", "]")
    case other => String.valueOf(other)
  }

  def check(label: String)(body: => Any): Unit =
    println(s"$label: " + (try show(body) catch { case e @ (_: Exception | _: LinkageError) => e.printStackTrace(); s"UNEXPECTED $e" }))
}
