<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>nqueens</Title>
    <AppVersion>plain-14/1</AppVersion>
    <Description>nqueens walks the whole backtracking tree of the 14 queens puzzle a fixed number of times, and checks every result. The scalar kernel measures branches and integer units. The vector kernel measures the widest vector units that the CPU has. The counts, which need nqueens 1.2 or later, time the real counting method, and compare only within one version of nqueens.</Description>
    <ResultScale>Seconds</ResultScale>
    <Proportion>LIB</Proportion>
    <Executable>nqueens-test</Executable>
    <TimesToRun>3</TimesToRun>
  </TestInformation>
  <TestProfile>
    <Version>1.1.0</Version>
    <SupportedPlatforms>Linux</SupportedPlatforms>
    <SoftwareType>Benchmark</SoftwareType>
    <TestType>Processor</TestType>
    <License>Free</License>
    <Status>Unverified</Status>
    <EnvironmentSize>1</EnvironmentSize>
    <InternalTags>SMP</InternalTags>
    <Maintainer>The nqueens authors</Maintainer>
  </TestProfile>
  <TestSettings>
    <Option>
      <DisplayName>Work</DisplayName>
      <Identifier>work</Identifier>
      <Menu>
        <Entry>
          <Name>Scalar, 200 workloads</Name>
          <Value>--kernel scalar --work 200</Value>
          <Message>For a few cores</Message>
        </Entry>
        <Entry>
          <Name>Vector, 4000 workloads</Name>
          <Value>--kernel vector --work 4000</Value>
          <Message>For a few cores</Message>
        </Entry>
        <Entry>
          <Name>Scalar, 4000 workloads</Name>
          <Value>--kernel scalar --work 4000</Value>
          <Message>For many cores</Message>
        </Entry>
        <Entry>
          <Name>Vector, 80000 workloads</Name>
          <Value>--kernel vector --work 80000</Value>
          <Message>For many cores</Message>
        </Entry>
        <Entry>
          <Name>Count N=20</Name>
          <Value>--count 20</Value>
          <Message>For a few cores</Message>
        </Entry>
        <Entry>
          <Name>Count N=22</Name>
          <Value>--count 22</Value>
          <Message>For many cores</Message>
        </Entry>
      </Menu>
    </Option>
  </TestSettings>
</PhoronixTestSuite>
