// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
    function mint(address to, uint256 amount) external;
}

// Each of these pays the caller's reward in the course of a deposit, a transfer or a paid claim.

contract TimedStakes {
    IToken token;
    uint256 rate;
    mapping(address => uint256) staked;
    mapping(address => uint256) since;

    function stake(uint256 amount) external { // want double-credit
        if (staked[msg.sender] > 0) {
            token.transfer(msg.sender, staked[msg.sender] * rate * (block.timestamp - since[msg.sender]) / 1e18);
        } else {
            since[msg.sender] = block.timestamp;
        }
        token.transferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
    }

    function stakeAndRestart(uint256 amount) external {
        if (staked[msg.sender] > 0) {
            token.transfer(msg.sender, staked[msg.sender] * rate * (block.timestamp - since[msg.sender]) / 1e18);
        }
        since[msg.sender] = block.timestamp;
        token.transferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
    }
}

contract Farm {
    struct Farmer { uint256 amount; uint256 debt; }
    IToken token;
    IToken reward;
    uint256 perShare;
    mapping(address => Farmer) farmers;

    function deposit(uint256 amount) external { // want double-credit
        Farmer storage farmer = farmers[msg.sender];
        settle(farmer);
        token.transferFrom(msg.sender, address(this), amount);
        farmer.amount += amount;
    }

    function settle(Farmer memory farmer) private {
        reward.mint(msg.sender, farmer.amount * perShare / 1e12 - farmer.debt);
        farmer.debt = farmer.amount * perShare / 1e12;
    }
}

contract EtherMine {
    mapping(address => uint256) invested;
    mapping(address => uint256) paidAt;

    function invest() external payable { // want double-credit
        uint256 due = invested[msg.sender] * (block.number - paidAt[msg.sender]) / 590000;
        invested[msg.sender] += msg.value;
        payable(msg.sender).transfer(due);
    }
}

contract PaidClaims {
    IToken token;
    mapping(address => uint256) owed;
    mapping(address => uint256) quote;

    function deposit(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        owed[msg.sender] += amount;
    }

    function claim() external payable { // want double-credit
        require(msg.value >= 0.001 ether);
        token.transfer(msg.sender, owed[msg.sender]);
    }

    function buyAgain() external payable {
        require(msg.value >= owed[msg.sender] / 1000);
        token.transfer(msg.sender, owed[msg.sender]);
    }

    function buyForTokens(IToken coin) external {
        coin.transferFrom(msg.sender, address(this), owed[msg.sender] * 2);
        token.transfer(msg.sender, owed[msg.sender]);
    }
}

contract InterestToken {
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) since;

    function transfer(address to, uint256 amount) external { // want double-credit
        balanceOf[msg.sender] += balanceOf[msg.sender] * (block.timestamp - since[msg.sender]) / 1e9;
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        if (since[to] == 0) since[to] = block.timestamp;
    }
}

contract SettledInterestToken {
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) since;

    function transfer(address to, uint256 amount) external {
        accrue(msg.sender);
        accrue(to);
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }

    function accrue(address account) private {
        balanceOf[account] += balanceOf[account] * (block.timestamp - since[account]) / 1e9;
        since[account] = block.timestamp;
    }
}
