// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import "@openzeppelin/contracts/proxy/Clones.sol";

interface IToken {
    function balanceOf(address who) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract ClonedEscrow {
    IToken public token;
    mapping(address => uint256) public credit;

    function initialize(IToken token_) external {
        require(address(token) == address(0), "set up");
        token = token_;
    }

    function pay(uint256 amount) external { // want reentrancy
        uint256 held = token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount);
        credit[msg.sender] += token.balanceOf(address(this)) - held;
    }

    function refund() external { // want reentrancy
        token.transfer(msg.sender, credit[msg.sender]);
        credit[msg.sender] = 0;
    }

    function payExactly(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        credit[msg.sender] += amount;
    }

    function refundPart(uint256 amount) external {
        credit[msg.sender] -= amount;
        token.transfer(msg.sender, amount);
    }
}

contract ClonedSale {
    IToken public goods;
    mapping(address => uint256) public bought;
    mapping(address => bool) public collected;
    uint256 public buyers;

    function initialize(IToken goods_) external {
        require(address(goods) == address(0), "set up");
        goods = goods_;
    }

    function buy() external payable {
        bought[msg.sender] += msg.value * 100;
    }

    function collect() external { // want reentrancy
        require(!collected[msg.sender], "collected");
        goods.transfer(msg.sender, bought[msg.sender]);
        collected[msg.sender] = true;
    }

    function collectOnce() external {
        require(!collected[msg.sender], "collected");
        collected[msg.sender] = true;
        goods.transfer(msg.sender, bought[msg.sender]);
        buyers++;
    }
}

contract CuratedEscrow {
    IToken public token;
    mapping(address => uint256) public credit;

    function initialize(IToken token_) external {
        require(address(token) == address(0), "set up");
        token = token_;
    }

    function pay(uint256 amount) external { // want reentrancy note
        uint256 held = token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount);
        credit[msg.sender] += token.balanceOf(address(this)) - held;
    }

    function refund() external { // want reentrancy note
        token.transfer(msg.sender, credit[msg.sender]);
        credit[msg.sender] = 0;
    }
}

contract CloneFactory {
    address public immutable curator = msg.sender;
    address[3] public templates;

    constructor(address[3] memory templates_) {
        templates = templates_;
    }

    function newEscrow(IToken token) external {
        ClonedEscrow(Clones.clone(templates[0])).initialize(token);
    }

    function newSale(IToken goods) external {
        ClonedSale(Clones.clone(templates[1])).initialize(goods);
    }

    function newCuratedEscrow(IToken token) external {
        require(msg.sender == curator, "curator");
        CuratedEscrow(Clones.clone(templates[2])).initialize(token);
    }
}
