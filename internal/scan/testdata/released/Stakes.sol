pragma solidity ^0.8.20;

contract Stakes {
    mapping(address => uint256) public balances;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public tips;

    function put() external payable { balances[msg.sender] += msg.value; }
    function stake() external payable { staked[msg.sender] += msg.value; }
    function tip(address to) external payable { tips[to] += msg.value; }

    function exit() external {
        (bool ok, ) = msg.sender.call{value: balances[msg.sender]}("");
        require(ok);
        balances[msg.sender] = 0;
        (ok, ) = msg.sender.call{value: staked[msg.sender]}("");
        require(ok);
        staked[msg.sender] = 0;
        // more
    }
}
