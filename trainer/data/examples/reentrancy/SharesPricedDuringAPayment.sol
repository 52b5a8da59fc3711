// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import "@openzeppelin/contracts/token/ERC20/ERC20.sol";

interface IToken {
    function balanceOf(address who) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface ICollection {
    function transferFrom(address from, address to, uint256 id) external;
    function safeTransferFrom(address from, address to, uint256 id) external;
}

interface IBorrower {
    function onLoan(uint256 amount, bytes calldata data) external;
}

contract EtherFund is ERC20 {
    constructor() ERC20("Fund", "FND") {}

    function subscribe() external payable {
        _mint(msg.sender, msg.value * totalSupply() / (address(this).balance - msg.value));
    }

    function subscribeWithTradeIn(ICollection collection, uint256 id) external payable { // want reentrancy
        collection.transferFrom(msg.sender, address(this), id);
        _mint(msg.sender, msg.value * totalSupply() / (address(this).balance - msg.value));
    }

    function redeem(uint256 shares) external { // want reentrancy
        (bool ok, ) = msg.sender.call{value: shares * address(this).balance / totalSupply()}("");
        require(ok);
        _burn(msg.sender, shares);
    }

    function redeemAll(address to) external { // want reentrancy
        (bool ok, ) = to.call{value: balanceOf(msg.sender) * address(this).balance / totalSupply()}("");
        require(ok);
        _burn(msg.sender, balanceOf(msg.sender));
    }

    function redeemFirst(uint256 shares) external {
        uint256 due = shares * address(this).balance / totalSupply();
        _burn(msg.sender, shares);
        (bool ok, ) = msg.sender.call{value: due}("");
        require(ok);
    }
}

contract BookedFund {
    uint256 public assets;
    uint256 public issued;
    mapping(address => uint256) public held;

    function subscribe() external payable {
        uint256 shares = msg.value * (issued + 1) / (assets + 1);
        held[msg.sender] += shares;
        issued += shares;
        assets += msg.value;
    }

    function redeem(uint256 shares) external { // want reentrancy
        uint256 due = shares * assets / issued;
        held[msg.sender] -= shares;
        issued -= shares;
        (bool ok, ) = msg.sender.call{value: due}("");
        require(ok);
        assets -= due;
    }

    function redeemTo(address to, uint256 shares) external { // want reentrancy
        uint256 due = shares * assets / issued;
        held[msg.sender] -= shares;
        assets -= due;
        (bool ok, ) = to.call{value: due}("");
        require(ok);
        issued -= shares;
    }
}

contract LendingFund {
    IToken public immutable asset;
    uint256 public issued;
    mapping(address => uint256) public held;
    bool private lending;

    constructor(IToken asset_) {
        asset = asset_;
    }

    function subscribe(uint256 amount) external { // want reentrancy note
        uint256 shares = amount * issued / asset.balanceOf(address(this));
        asset.transferFrom(msg.sender, address(this), amount);
        held[msg.sender] += shares;
        issued += shares;
    }

    function lend(IBorrower borrower, uint256 amount, bytes calldata data) external { // want reentrancy
        require(!lending, "lending");
        lending = true;
        asset.transfer(address(borrower), amount);
        borrower.onLoan(amount, data);
        asset.transferFrom(address(borrower), address(this), amount);
        lending = false;
    }

    function redeemWithExtras(uint256 shares, IToken[] calldata extras) external { // want reentrancy
        uint256 due = shares * asset.balanceOf(address(this)) / issued;
        held[msg.sender] -= shares;
        issued -= shares;
        for (uint256 i; i < extras.length; ++i) {
            require(extras[i] != asset, "not an extra");
            extras[i].transfer(msg.sender, shares);
        }
        asset.transfer(msg.sender, due);
    }
}
