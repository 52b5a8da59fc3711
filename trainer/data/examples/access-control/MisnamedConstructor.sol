pragma solidity ^0.4.24;

contract Wallet {
    address owner;
    function wallet() public { owner = msg.sender; } // want access-control
    function() public payable {}
    function withdraw() public { require(msg.sender == owner); owner.transfer(this.balance); }
}

contract Coin {
    mapping(address => uint256) public balanceOf;
    uint256 public totalSupply;
    function OldCoin(uint256 supply) public { totalSupply = supply; balanceOf[msg.sender] = supply; } // want access-control
    function transfer(address to, uint256 amount) public {
        require(balanceOf[msg.sender] >= amount);
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }
}

contract Purse {
    address owner;
    function Purse() public { owner = msg.sender; }
    function() public payable {}
    function withdraw() public { if (msg.sender != owner) throw; owner.transfer(this.balance); }
    function kill() public { suicide(msg.sender); } // want access-control
}
