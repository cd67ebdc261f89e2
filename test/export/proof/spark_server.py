"""Answers SQL scripts in one local Spark session. They come and go through two named pipes in the working folder."""
from pyspark.sql import SparkSession

spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.ui.enabled", "false")
    .config("spark.sql.shuffle.partitions", "1")
    .config("spark.sql.session.timeZone", "Pacific/Auckland")
    .getOrCreate()
)
while True:
    with open("request", encoding="utf-8", newline="") as request:
        script = request.read()
    if not script:
        break
    try:
        for statement in script.split(";\n"):
            rows = spark.sql(statement).collect()
        answer = "".join("|".join(map(str, row)) + "\n" for row in rows)
    except Exception as error:
        answer = f"error: {error}"
    with open("answer", "w", encoding="utf-8") as pipe:
        pipe.write(answer)
spark.stop()
