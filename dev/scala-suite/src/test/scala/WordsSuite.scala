import org.apache.spark.SparkContext
import org.scalatest.funsuite.AnyFunSuite

class WordsSuite extends AnyFunSuite {
  test("runs on the engine that was asked for") {
    val jar = classOf[SparkContext].getProtectionDomain.getCodeSource.getLocation.getPath.split('/').last
    assert(jar.startsWith(sys.props("engine") + "-core"))
  }

  test("counts words") {
    val sc = new SparkContext("local[2]", "words")
    try {
      val counts = Words.count(sc.parallelize(Seq("to be or", "not to be"))).collectAsMap()
      assert(counts == Map(Word("to") -> 2, Word("be") -> 2, Word("or") -> 1, Word("not") -> 1))
    } finally sc.stop()
  }
}
