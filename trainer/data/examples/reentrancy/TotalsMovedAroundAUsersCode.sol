// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IToken {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IShares {
    function totalSupply() external view returns (uint256);
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

interface IWallet {
    function owner() external returns (address);
    function onExit(uint256 amount) external;
}

contract EtherFundWithBooks {
    uint256 private assets;
    uint256 private supply;
    mapping(address => uint256) public shares;

    function enter() external payable {
        uint256 minted = msg.value * (supply + 1) / (assets + 1);
        shares[msg.sender] += minted;
        supply += minted;
        assets += msg.value;
    }

    function exit(uint256 burned) external {
        uint256 due = burned * assets / supply;
        shares[msg.sender] -= burned;
        supply -= burned;
        (bool ok, ) = msg.sender.call{value: due}(""); // want reentrancy
        require(ok);
        assets -= due;
    }

    function exitInOrder(uint256 burned) external {
        uint256 due = burned * assets / supply;
        shares[msg.sender] -= burned;
        supply -= burned;
        assets -= due;
        (bool ok, ) = msg.sender.call{value: due}("");
        require(ok);
    }
}

contract TokenFundWithSeparateShares {
    IToken private asset;
    IShares private shares;

    function enter(uint256 amount) external {
        uint256 minted = amount * shares.totalSupply() / asset.balanceOf(address(this));
        asset.transferFrom(msg.sender, address(this), amount);
        shares.mint(msg.sender, minted);
    }

    function exitFor(IWallet wallet, uint256 burned) external { // want reentrancy
        asset.transfer(msg.sender, burned * asset.balanceOf(address(this)) / shares.totalSupply());
        require(wallet.owner() == msg.sender);
        shares.burn(address(wallet), burned);
    }

    function exitAndTell(uint256 burned, IWallet listener) external { // want reentrancy
        uint256 due = burned * asset.balanceOf(address(this)) / shares.totalSupply();
        shares.burn(msg.sender, burned);
        listener.onExit(due);
        asset.transfer(msg.sender, due);
    }
}

contract OrdersNumberedAfterTheChange {
    struct Order {
        uint256 offered;
        uint256 wanted;
    }

    IToken private coin;
    uint256 private count;
    mapping(uint256 => Order) public orders;

    function post(uint256 offered, uint256 wanted) external payable {
        (bool ok, ) = msg.sender.call{value: msg.value - offered}("");
        require(ok);
        count += 1;
        orders[count] = Order(offered, wanted);
    }

    function fill(uint256 id, uint256 paid) external {
        Order storage order = orders[id];
        uint256 due = paid * order.offered / order.wanted;
        order.offered -= due;
        order.wanted -= paid;
        coin.transferFrom(msg.sender, address(this), paid);
        payable(msg.sender).transfer(due);
    }
}
