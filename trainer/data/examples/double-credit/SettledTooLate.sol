pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract InterestCoin {
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) settled;

    function transfer(address to, uint256 amount) external { // want double-credit
        accrue(msg.sender);
        accrue(to);
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        settled[msg.sender] = block.timestamp;
        settled[to] = block.timestamp;
    }
    function accrue(address holder) private { balanceOf[holder] += balanceOf[holder] * (block.timestamp - settled[holder]) / 1e9; }
}

contract DividendShares {
    IERC20 cash;
    uint256 perShare;
    mapping(address => uint256) shares;
    mapping(address => uint256) paidUpTo;

    function give(address to, uint256 amount) external { // want double-credit
        payDividend(msg.sender);
        payDividend(to);
        paidUpTo[msg.sender] = perShare;
        paidUpTo[to] = perShare;
        shares[msg.sender] -= amount;
        shares[to] += amount;
    }
    function giveInTurn(address to, uint256 amount) external {
        payDividend(msg.sender);
        paidUpTo[msg.sender] = perShare;
        payDividend(to);
        paidUpTo[to] = perShare;
        shares[msg.sender] -= amount;
        shares[to] += amount;
    }
    function payDividend(address holder) private { cash.transfer(holder, shares[holder] * (perShare - paidUpTo[holder]) / 1e18); }
}

contract Savings {
    IERC20 coin;
    mapping(address => uint256) saved;
    mapping(address => uint256) since;
    mapping(address => uint256) requested;

    function take() external { uint256 amount = requested[msg.sender]; requested[msg.sender] = 0; coin.transfer(msg.sender, amount); }
    function request(uint256 amount) external { saved[msg.sender] -= amount; requested[msg.sender] += amount; }
    function requestAgain(uint256 amount) external { require(amount <= saved[msg.sender]); requested[msg.sender] += amount; } // want double-credit

    function save(uint256 amount) external {
        coin.transfer(msg.sender, saved[msg.sender] * (block.timestamp - since[msg.sender]) / 1e9);
        since[msg.sender] = block.timestamp;
        coin.transferFrom(msg.sender, address(this), amount);
        saved[msg.sender] += amount;
    }
    function saveMore(uint256 amount) external {
        coin.transfer(msg.sender, saved[msg.sender] * (block.timestamp - since[msg.sender]) / 1e9); // want double-credit
        coin.transferFrom(msg.sender, address(this), amount);
        saved[msg.sender] += amount;
    }
}
