pragma solidity ^0.8.20;

contract Coin {
    address owner = msg.sender;
    mapping(address => uint256) public balanceOf;

    function transfer(address to, uint256 amount) external { balanceOf[msg.sender] -= amount; balanceOf[to] += amount; }
    function burn(address from, uint256 amount) external { require(msg.sender == owner); balanceOf[from] -= amount; }

    function faucet(uint256 amount) external { balanceOf[msg.sender] += amount; } // want access-control note
    function mintForTest(address to, uint256 amount) external { balanceOf[to] += amount; } // want access-control note
    function mintForContest(address to, uint256 amount) external { balanceOf[to] += amount; } // want access-control
}

contract USDT {
    mapping(address => uint256) public balanceOf;

    function transfer(address to, uint256 amount) external { balanceOf[msg.sender] -= amount; balanceOf[to] += amount; }
    function mint(address to, uint256 amount) external { balanceOf[to] += amount; } // want access-control note
    function burn(address from, uint256 amount) external { balanceOf[from] -= amount; } // want access-control note
}
