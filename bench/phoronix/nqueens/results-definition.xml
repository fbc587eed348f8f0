<?xml version="1.0"?>
<PhoronixTestSuite>
  <ResultsParser>
    <OutputTemplate>Seconds: #_RESULT_#</OutputTemplate>
  </ResultsParser>
</PhoronixTestSuite>
